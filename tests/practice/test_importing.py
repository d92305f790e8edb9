import csv
import io
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.practice.management.commands.import_puzzles import BATCH_SIZE
from games.practice.models import Puzzle, Theme
from games.practice.puzzles import reading
from tests.harness.data import DATA, needs_data
from tests.practice.shipped import MATES

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
FOOL = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2"
FRAME_TO_SKIP = b"\x50\x2a\x4d\x18\0\0\0\0"
ROWS = (
    f"00008,{FOOL},g2g4 d8h4,1450,75,90,12,mate mateIn1,https://chess.example/1,\n"
    "002e5,6k1/p4ppp/8/8/8/8/8/K3R3 b - - 0 1,a7a6 e1e8,600,75,90,12,backRankMate,javascript:1,\n"
)


@pytest.fixture
def run(db, tmp_path):
    Puzzle.objects.all().delete()
    Theme.objects.all().delete()

    def run(saved):
        file, out, err = tmp_path / "puzzles", io.StringIO(), io.StringIO()
        file.write_bytes(saved.encode() if isinstance(saved, str) else saved)
        call_command("import_puzzles", file, stdout=out, stderr=err)
        return (err.getvalue() + out.getvalue()).splitlines()

    return run


def totals(new, known=0, skipped=0):
    return f"Puzzles imported: {new}. Already here: {known}. Lines skipped: {skipped}."


def as_a_spreadsheet_saves(text):
    """With semicolons, quotes, CRLF and a mark, and with its own idea of an id like 00008."""
    saved = io.StringIO()
    rows = [[row[0].lstrip("0"), *row[1:]] for row in csv.reader(text.splitlines())]
    csv.writer(saved, delimiter=";", quoting=csv.QUOTE_ALL).writerows(rows)
    return saved.getvalue().encode("utf-8-sig")


FORMS = {
    "plain": HEADER + ROWS,
    "no header": ROWS,
    "spreadsheet": as_a_spreadsheet_saves(HEADER + ROWS),
    "unicode text": (HEADER + ROWS).replace(",", "\t").encode("utf-16"),
    "grouped digits": HEADER + ROWS.replace("1450", '"1,450"').replace("\n", "\r\r"),
    "two files joined": ROWS.replace(",", ";", 9),
    "legacy encoding": f"Numéro{HEADER}{ROWS}".encode("cp1252"),
    "autocorrected": ROWS.replace(" - ", " – "),
    "zst": FRAME_TO_SKIP + zstd.compress(HEADER.encode()) + zstd.compress(ROWS.encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_puzzles_once(run, form):
    assert run(FORMS[form]) == [totals(2)]
    assert list(Puzzle.objects.order_by("rating").values_list("rating", "themes", "source")) == [
        (600, " backRankMate ", ""),
        (1450, " mate mateIn1 ", "https://chess.example/1"),
    ]
    assert Theme.objects.count() == 3
    assert run(ROWS + ROWS) == [totals(0, known=4)]


def test_bad_lines_are_named_and_the_rest_are_imported(run):
    good = ROWS.splitlines()[0]
    faults = {
        good.replace("g2g4", "g2g5"): "Move 1, “g2g5”, is not legal.",
        good.replace("d8h4", "0000"): "Move 2, “0000”, is not legal.",
        good.replace(" d8h4", ""): "The moves must start with the opponent's",
        good.replace("1450", "hard"): "The rating “hard” is not a whole number.",
        good.replace("/8/4p3", "/9/4p3"): "cannot be read: invalid character",
        good.replace("rnbqkbnr", "rnbqqbnr"): "is not a legal position: no black king",
        good.replace("mateIn1", "<b>"): "The theme “<b>”",
        good.replace("00008", '"8'): "quotation mark",
        "x" * 25_000: "over 10,000 characters",
        "Total,2": "It has no FEN.",
    }
    *said, last = run("\n".join([*faults, ROWS]))
    assert last == totals(2, skipped=len(faults))
    for number, (line, cause) in enumerate(zip(said, faults.values(), strict=True), 1):
        assert line.startswith(f"Skipped line {number}: ")
        assert cause in line


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"", "has no puzzles"),
        (b"name,email\n" * 1000, "has no puzzles"),
        (b"PK\x03\x04 and so on", "is a workbook"),
        (HEADER.replace("Rating,R", "R") + ROWS, "Line 1: The header has no column called Rating"),
        (zstd.compress(ROWS.encode())[:-9], "damaged or cut short"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_used_says_why(run, saved, message):
    with pytest.raises(CommandError, match=message):
        run(saved)


def test_a_file_is_read_as_it_goes_and_stored_in_short_batches(run, tmp_path):
    long = tmp_path / "long.csv"
    long.write_text(ROWS * 10_000)
    with long.open("rb") as file:
        puzzles = reading.puzzles(file)
        assert next(puzzles).fen == FOOL
        assert file.tell() < long.stat().st_size / 10
        puzzles.close()

    with CaptureQueriesContext(connection) as queries:
        run(MATES.SHIPPED.read_bytes())
    transactions = sum(query["sql"].startswith("SAVEPOINT") for query in queries)
    assert transactions == -(-Puzzle.objects.count() // BATCH_SIZE) > 1


@needs_data
def test_real_puzzles_import_and_no_other_form_of_them_adds_any(run, full):
    files = [file.read_text().splitlines(True) for file in sorted(DATA.glob("puzzles/*.csv"))]
    header, rows = files[0][0], [row for file in files for row in file[1:]]
    assert len(rows) == 2992
    rows = rows if full else rows[::8]
    assert run(header + "".join(rows)) == [totals(len(rows))]
    for saved in ("".join(rows), as_a_spreadsheet_saves(header + "".join(rows))):
        assert run(saved) == [totals(0, known=len(rows))]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_any_script_may_head_a_column_and_a_cell_may_hold_another_separator(run, mark):
    rows = f'{mark}Номер,FEN,Moves,Rating,Note\n1,{FOOL},g2g4 d8h4,900,"nice; hard"\n'
    assert run(rows) == [totals(1)]


def test_a_theme_may_have_accents_and_can_be_asked_for(run, client):
    saved = (Path(__file__).parent / "files" / "accented-theme.csv").read_text("utf-8")
    assert "needs the file saved as UTF-8" in run((ROWS + saved).encode("cp1252"))[0]
    assert run(saved) == [totals(1)]
    found = client.get("/puzzles/next", {"level": 600, "theme": "déviation"}).json()
    assert found["themes"] == ["mateIn1", "déviation"]


def test_the_words_of_a_theme_are_told_apart_whatever_their_accents(run):
    themes = "matÉtouffé piècePiégéeEn2 roiExposéAuCentre"
    assert run(f"FEN,Moves,Rating,Themes\n{FOOL},g2g4 d8h4,900,{themes}\n") == [totals(1)]
    assert sorted(map(str, Theme.objects.all())) == [
        "Mat étouffé",
        "Pièce piégée en 2",
        "Roi exposé au centre",
    ]
