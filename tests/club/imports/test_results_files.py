from datetime import date, time

import pytest
from django.core.management import CommandError

from games.models import Game
from ratings import audit
from ratings.corrections import Void
from tests.club import workbooks
from tests.club.organising import enrol
from tests.ratings.results import GROUNDS, command

CLEAN = """date,white,black,result,event,round
2025-03-14,ZoeL,BenO,1-0,Spring,1
2025-03-07,BenO,LucjaW,1/2-1/2,Spring,1
2025-03-14,LucjaW,ZoeL,0-1,Spring,2
"""
GAMES = [
    (date(2025, 3, 7), "BenO", "LucjaW", "1/2-1/2", "Spring", "1"),
    (date(2025, 3, 14), "ZoeL", "BenO", "1-0", "Spring", "1"),
    (date(2025, 3, 14), "LucjaW", "ZoeL", "0-1", "Spring", "2"),
]
ROWS = [
    ["Results"],
    [],
    ["Date", "White", "Result", "Black", "Event", "Round"],
    [date(2025, 3, 14), "ZoeL", "1-0", "BenO", "Spring", 1],
    [date(2025, 3, 7), "BenO", "½-½", "LucjaW", "Spring", 1],
    [date(2025, 3, 14), "LucjaW", "0-1", "ZoeL", "Spring", 2],
]
PGN = """[Event "Spring"]
[Date "2025.03.14"]
[Round "1"]
[White "Lind, Zoë"]
[Black "Oro, Ben"]
[Result "1-0"]

1. e4 e5 (1... c5) 2. Qh5 {Early.} Nc6 1-0
[Event "Spring"] [Date "2025.03.07"] [Round "1"] [White "BenO"] [Black "LucjaW"]
[Result "1/2-1/2"]

1/2-1/2

[Event "Spring"]
[Date "2025.03.14"]
[Round "2"]
[White "LucjaW"]
[Black "ZoeL"]

1. f3 e5 2. g4 Qh4# 0-1
"""


def dated(first, second):
    return CLEAN.replace("2025-03-14", first).replace("2025-03-07", second)


SAVED = {
    "clean": CLEAN,
    "semicolons, a title and empty rows": "Spring;;\n\n" + CLEAN.replace(",", ";") + ";;;\n",
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "full names in any order": CLEAN.replace("ZoeL", '"LIND, zoe"').replace(
        "LucjaW", "Wójcik Łucja"
    ),
    "colons": CLEAN.replace("1-0,", "1:0,").replace("0-1,", "0 : 1,").replace("1/2-1/2", "="),
    "decimals": CLEAN.replace("1/2-1/2", "0.5-0.5").replace("1-0,", "1–0,"),
    "words": CLEAN.replace("1/2-1/2", "Draw").replace("date,white", "DATE,White Player"),
    "day first": dated("14/03/2025", "7/3/25"),
    "month first": dated("3/14/2025", "03/07/2025"),
    "months by name": dated("14th March 2025", '"Fri, Mar 7, 2025"'),
    "with byes and forfeits": f"{CLEAN}2025-03-14,BenO,bye,1\n2025-03-14,BenO,ZoeL,+/-\n",
    "PGN": PGN,
    **{save.__name__: save(ROWS) for save in workbooks.WRITERS},
}


@pytest.fixture
def run(db, tmp_path):
    for name, full_name in {
        "ZoeL": "Zoë Lind",
        "BenO": "Ben Oro",
        "LucjaW": "Łucja Wójcik",
    }.items():
        enrol(name, full_name)

    def import_saved(saved, *options):
        (file := tmp_path / "results").write_bytes(saved.encode() if type(saved) is str else saved)
        return command("import_results", str(file), *options)

    return import_saved


def recorded():
    fields = ("played_on", "white__username", "black__username", "result", "event", "round")
    return list(Game.objects.order_by("started_at").values_list(*fields))


@pytest.mark.parametrize("how", SAVED)
def test_results_are_the_same_however_they_were_saved(run, how):
    assert "Games recorded: 3." in run(SAVED[how])
    assert recorded() == GAMES
    assert "3 games were recorded before" in run(CLEAN)
    assert recorded() == GAMES
    assert list(audit.faults()) == []


def test_pgn_keeps_its_main_line(run):
    with pytest.raises(CommandError, match=r"Line 1: The move 2\.Qh6 cannot be played"):
        run(PGN.replace("Qh5", "Qh6"))
    run(PGN)
    assert Game.objects.get(result="1-0").final["moves"] == ["e2e4", "e7e5", "d1h5", "b8c6"]


def test_the_preview_shows_every_rating_and_changes_nothing(run):
    lines = run(CLEAN, "--preview").splitlines()
    assert [" ".join(line.split()) for line in lines[1:]] == [
        "BenO 1200 -> 1180 (-20), games: 2",
        "LucjaW 1200 -> 1181 (-19), games: 2",
        "ZoeL 1200 -> 1239 (+39), games: 2",
        "Games to record: 3. Nothing changed.",
    ]
    assert recorded() == []


def test_dates_that_fit_both_orders_need_to_be_settled(run):
    unclear = dated("04/03/2025", "01/02/2025")
    with pytest.raises(CommandError, match=r"could be 4 March or 3 April\. Give --dates"):
        run(unclear)
    run(unclear, "--dates", "mdy")
    assert {game[0] for game in recorded()} == {date(2025, 4, 3), date(2025, 1, 2)}


def test_two_equal_rows_are_two_games_and_a_voided_one_does_not_come_back(run):
    twice = "date,white,black,result\n" + "2025-03-14,ZoeL,BenO,1-0\n" * 2
    run(twice)
    Void(Game.objects.first().id).apply(GROUNDS)
    assert "Nothing changed" in run(twice)
    assert "1 game is dated before a player’s latest" in run(f"{twice}2025-03-01,ZoeL,BenO,1-0")
    assert len(recorded()) == 3


def test_every_bad_line_is_named_with_its_cause(run):
    enrol("BenO2", "Ben Oro")
    lines = {
        "2025-03-14,ZoeL,BenO,01-Jan": "turned into a date or a time",
        "2025-03-14,ZoeL,BenO,01:00:00": "turned into a date or a time",
        "2025-03-14,ZoeL,BenO,2-0": "cannot be read",
        "2999-03-14,ZoeL,BenO,1-0": "in the future",
        "45730,ZoeL,BenO,1-0": "a spreadsheet’s number for a day",
        "2025-03-14,ZoeL,zoel,1-0": "cannot play both sides",
        "2025-03-14,ZoeL,,1-0": "Black’s name is missing",
        "2025-03-14,ZoeL,Lucia Wojcik,1-0": "Do you mean Łucja Wójcik (LucjaW)?",
        "2025-03-14,ZoeL,Ben Oro,1-0": "Ben Oro (BenO) or Ben Oro (BenO2)",
    }
    with pytest.raises(CommandError) as refused:
        run("\n".join(["date,white,black,result", "2025-03-14,ZoeL,BenO,1-0", *lines]))
    faults = str(refused.value).splitlines()[1:]
    for line, (fault, cause) in enumerate(zip(faults, lines.values(), strict=True), 3):
        assert fault.startswith(f"Line {line}: ")
        assert cause in fault
    assert recorded() == []


@pytest.mark.parametrize("result", [date(2000, 1, 1), time(1, 0)])
def test_a_result_that_a_workbook_holds_as_a_date_is_refused(run, result):
    with pytest.raises(CommandError, match=r"Line 2: .* turned into a date or a time"):
        run(workbooks.xlsx([ROWS[2], [date(2025, 3, 14), "ZoeL", result, "BenO"]]))
