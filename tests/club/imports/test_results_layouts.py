"""Results in the layouts that clubs and pairing programs give them."""

import tracemalloc
from datetime import date

import pytest
from django.core.management import CommandError

from chessdada.club.results import reading
from chessdada.files import dates
from chessdada.files.layout import Choices
from chessdada.players.models import Player
from chessdada.refusal import Refusal
from games.models import Game
from ratings import audit
from tests.club import workbooks
from tests.club.imports.test_roster import accounts
from tests.club.organising import confirm, enrol, send, upload, words
from tests.harness.data import DATA, needs_data

DAY = date(2025, 3, 14)
GAMES = [(DAY, "IvyM", "JoP", "1-0"), (DAY, "JoP", "AlW", "0-1"), (DAY, "AlW", "IvyM", "1/2-1/2")]


@pytest.fixture
def run(importing):
    for handle, name in {"IvyM": "Ivy Moss", "JoP": "Jo Park", "AlW": "Al Wu"}.items():
        enrol(handle, name)
    return lambda *arguments: importing("results", *arguments)


def recorded(*more):
    fields = ("played_on", "white__username", "black__username", "result", *more)
    return list(Game.objects.order_by("started_at").values_list(*fields))


def table(header, *results, form="14/03/2025;{};{};{}"):
    pairs = [("Ivy Moss", "Jo Park"), ("Jo Park", "Al Wu"), ("Al Wu", "Ivy Moss")]
    lines = [form.format(*pair, result) for pair, result in zip(pairs, results, strict=True)]
    return "\n".join([header, *lines]) + "\n"


PLAIN = ("1-0", "0-1", "½-½")
UNDATED = table("White;Black;Result", *PLAIN, form="{};{};{}")
LAYOUTS = {
    "White's score": table("Date;White;Black;White Score", "1", "0", ".5"),
    "Black's score": table("Date;White;Black;Black points", "0", "1", "½"),
    "a lone score": table("Date;White;Black;Result", "1.0", "0", "0,5"),
    "both scores": table("Datum;Wit;Zwart;wres;zres", "1;0", "0;1", "½;½"),
    "a score beside each": table("Date;White;Black;Res;Res", "1;0", "0;1", "=;="),
    "three cells": table("Date;White;Black;Result;;", "1;-;0", "0;-;1", "½;-;½"),
    "running totals": table("date;white;black;result;whitepts", "1-0;0", "0-1;1", "=;1"),
    "the winner's colour": table("Date;White;Black;Winner", "W", "b", "D"),
    "the winner's name": table("Date;White;Black;Winner", "Ivy Moss", "Al won", "Draw"),
    "letters": table("Date;Player 1;Player 2;Result", "W", "L", "D"),
    "French": table("Date;Blancs;Noirs;Vainqueur", "B", "Noirs", "Nulle"),
    "Spanish": table("Fecha;Blancas;Negras;Resultado", "1 - 0", "0 - 1", "tablas"),
    "German": table("Datum;Teilnehmer;Teilnehmer;Ergebnis", "1:0", "0:1", "remis"),
    "no heading for the result": table("Date;White;Black", *PLAIN),
    "no header": table("", *PLAIN),
    "numbers, titles and ratings": table(
        "Date;White;Black;Result", *PLAIN, form="14/03/2025;3 WFM {} (1900);12. {} (Unr.);{}"
    )
    + "14/03/2025;4 Al Wu;( not paired );0\n14/03/2025;Jo Park;spielfrei;1",
    "forfeits in two columns": table("Date;White;Black;Res;Res", "1;0", "0;1", "½;½")
    + "14/03/2025;Ivy Moss;Al Wu;+;-\n14/03/2025;Ivy Moss;Al Wu;0F;1F\n14/03/2025;Al Wu;Jo Park",
    "a footer": table("Date;White;Black;Result", *PLAIN) + "Total;3;3\nColours were drawn by lot",
    "a date in the title": f"Club night, 14 March 2025\nLast update 20.03.2025\n{UNDATED}",
    "a date in German": f"Vereinsabend am 14. März 2025\n{UNDATED}",
    "a date on the first line only": table(
        "Date;White;Black;Result", *PLAIN, form=";{};{};{}"
    ).replace("\n;", "\n14 mars 2025;", 1),
    "a date that is not always repeated": table("Date;White;Black;Result", *PLAIN).replace(
        "14/03/2025;Al", ";Al"
    ),
    "a date as the sheet's name": workbooks.of_sheets(
        {"14.03.2025": [line.split(";") for line in UNDATED.splitlines()]}
    ),
}


@pytest.mark.parametrize("how", LAYOUTS)
def test_results_are_the_same_in_any_layout(run, how):
    run(LAYOUTS[how])
    assert recorded() == GAMES
    assert "Nothing changed" in run(LAYOUTS[how])


@pytest.mark.parametrize(
    "written",
    ["14 Mai 2025", "mer. 14 mai 2025", "14 de mayo de 2025", "wo 14 mei 2025", "14-May-25"],
)
def test_a_date_is_read_in_five_languages(written):
    assert dates.read(written, "mdy") == date(2025, 5, 14)


@pytest.mark.parametrize("written", ["2025-13-01", "31 Feb 2025", "May 2025", "14 May", "today"])
def test_a_date_is_never_completed_or_rearranged(written):
    with pytest.raises(Refusal, match="cannot be read"):
        dates.read(written, "dmy")


def test_each_block_has_the_round_and_the_date_of_its_title(run):
    header = "Bo.\tWhite\tResult\tBlack\n"
    text = (
        f"Round 1 on 2025/03/14 at 19:30\n{header}1\tMoss, Ivy\t1 - 0\tPark, Jo\n"
        f"Round 2 on 2025/03/21 at 19:30\n{header}1\tWu, Al\t0 - 1\tMoss, Ivy\n"
        f"Round 3\n{header}1\tPark, Jo\t1 - 0\tWu, Al\n"
    )
    with pytest.raises(CommandError, match=r"Line 9: The date is missing.* --date"):
        run(text)
    assert "Line 4: This title applies to the lines below it: Date “2025/03/21” and" in run(
        text, "--date", "2025-03-28"
    )
    assert [(day.day, round) for day, *_, round in recorded("round")] == [
        *((14, "1"), (21, "2"), (28, "3"))
    ]


@pytest.mark.parametrize(
    "title", ["", "Printed on 20 March 2025\n", "Congress, 14-16 March 2025\n", "Season 2024/25\n"]
)
def test_a_file_without_a_day_of_play_asks_once(run, title):
    with pytest.raises(
        CommandError, match=r"list\.\nThe file does not say when[^\n]*--date[^\n]*$"
    ):
        run(title + UNDATED)
    with pytest.raises(CommandError, match=r"list\.\nThe date “2999-01-01” is in the future\.$"):
        run(title + UNDATED, "--date", "2999-01-01")
    run(title + UNDATED, "--date", "14 March 2025")
    assert recorded() == GAMES


def test_the_page_asks_for_the_date_and_lets_every_guess_be_changed(admin, run):
    asked = confirm(admin, upload(admin, "/results/new", UNDATED))
    assert ("When were they played?" in asked.text, recorded()) == (True, [])
    preview = send(admin, asked, day="2025-03-14", holds=["BLACK", "WHITE", "RESULT"])
    assert "3 games are recorded" in words(confirm(admin, preview))
    assert recorded()[0] == (DAY, "JoP", "IvyM", "1-0")


def test_a_date_in_a_title_can_be_overruled(run):
    run(f"Round 1, 2025-03-01\n{UNDATED}", "--date", "2025-03-14")
    assert recorded() == GAMES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("No,Name,1,2,3,Total\n1,Ivy Moss,X,1,0,1", "This is a crosstable"),
        (
            "Date,Winner,Loser\n2025-03-14,Ivy Moss,Jo Park",
            "No column is headed “White” or “Black”",
        ),
        ("Date,White,Black\n2025-03-14,Ivy Moss,Jo Park", "No column is headed “result”"),
        (table("Date;White;Black;Res;Res", "1;1", "0;1", "0;1"), "Line 2: The result “1-1” cannot"),
        (table("Date;White;Black;Result", "1-0", "1", "0-1"), "Line 3: The result “1” cannot"),
        (table("Date;White;Black;Winner", "Al Wu", "B", "D"), "Line 2: The result “Al Wu” cannot"),
    ],
)
def test_what_cannot_be_read_has_its_cause_named(run, text, cause):
    with pytest.raises(CommandError, match=cause):
        run(text)


def report(*rounds, days=""):
    players = zip(("Moss, Ivy", "Park, Jo", "Wu, Al"), (1900, 1500, ""), rounds, strict=True)
    lines = [
        f"{f'001 {number:4} wWFM {name:33} {rating:4}':80} 9.5    1  {played}"
        for number, (name, rating, played) in enumerate(players, 1)
    ]
    return "\r\n".join(["012 Elm Open", "042 2025/03/14", f"{'132':91}{days}", *lines])


ROUNDS = ("   2 w 1     3 b =     2 b +", "   1 b 0  0000 - U     1 w -", "0000 - H     1 w =")


@pytest.mark.parametrize(
    ("days", "second"), [("", 14), ("25/03/14  25/03/21", 21), ("14.03.25  21.03.25", 21)]
)
def test_a_tournament_report_is_a_roster_and_results(importing, days, second):
    importing("players", saved := report(*ROUNDS, days=days))
    assert accounts() == [
        ("IvyM", "Ivy Moss", 1900),
        ("JoP", "Jo Park", 1500),
        ("AlW", "Al Wu", 1200),
    ]
    assert "A forfeit or a bye" in importing("results", saved)
    assert recorded("event", "round") == [
        (DAY, "IvyM", "JoP", "1-0", "Elm Open", "1"),
        (DAY.replace(day=second), "AlW", "IvyM", "1/2-1/2", "Elm Open", "2"),
    ]
    assert "Nothing changed" in importing("results", saved)


def test_a_report_whose_two_sides_disagree_is_refused(run):
    with pytest.raises(CommandError, match="Line 4: The result “1-1” cannot be read"):
        run(report("   2 w 1", "   1 b 1", "0000 - U"))


@pytest.mark.parametrize(
    "part", [b"a,b,1\n", b"ab," * 28 + b"\n", b'[White "a"]\n', b"001    1" + b" " * 91 + b"\n"]
)
def test_a_file_far_past_the_limit_is_refused_in_little_memory(part):
    saved = part * (5 * 2**20 // len(part))
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="holds at most"):
            reading.read(saved, Choices())
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()


@needs_data
@pytest.mark.long
def test_a_real_league_imports_once_with_a_clean_audit(importing):
    saved = (DATA / "games" / "league_rapid.pgn").read_bytes()
    names = {
        name for game in reading.read(saved, Choices())[1] for name in (game.white, game.black)
    }
    Player.objects.bulk_create(Player(username=name) for name in names)
    assert "Games recorded: 2824." in importing("results", saved)
    assert "Nothing changed" in importing("results", saved)
    assert list(audit.faults()) == []
