import zipfile
from io import BytesIO

import pytest

from chessdada.club.roster import reading
from chessdada.club.roster.layout import MAX_MEMBERS, ROSTER
from chessdada.files import lists
from chessdada.files.layout import Choices
from chessdada.files.problems import refuse_any
from chessdada.refusal import Refusal
from tests.club import workbooks


def read(saved, **choices):
    found = lists.read(saved.encode() if type(saved) is str else saved, ROSTER, Choices(**choices))
    roster = reading.read(found.records)
    refuse_any([*found.problems, *roster.problems])
    roster.notes[:0] = found.notes
    return roster


def handle(member):
    return member.name or member.stem


def people(saved, **choices):
    return [(each.full_name, each.rating, each.group) for each in read(saved, **choices).members]


CLEAN = "name,email,rating,games\nAda,ada@example.org,1500,32\nBen7,,900,\nChidi,,,\n"
MEMBERS = [("Ada", "ada@example.org", 1500, 32), ("Ben7", "", 900, 0), ("Chidi", "", None, 0)]
TITLED = f"Échecs, 2026\n\n{CLEAN}"
SEMICOLONS = CLEAN.replace(",", ";")

SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "spaced": CLEAN.replace(",", " , ").replace("Ada", '"Ada"'),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "a mark and a stray byte": b"\xef\xbb\xbf" + TITLED.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "DOS end-of-file mark": f"{CLEAN}\x1a",
    "CR": CLEAN.replace("\n", "\r"),
    "Windows-1252": TITLED.encode("cp1252"),
    "UTF-16": TITLED.encode("utf-16"),
    "UTF-16 without a mark": TITLED.encode("utf-16-be"),
    "title like a heading": f"Players,,,\n{CLEAN}",
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "declared separator": f"sep=;\n{SEMICOLONS}",
    "repeated header": CLEAN.replace("Chidi", "name,email,rating,games\nChidi"),
    "other headings": "Games Played,ELO,Username,E-Mail,Name\n"
    "32,1500,Ada,ada@example.org,Ada Lovelace\n,900,Ben7\nn/a,unrated,Chidi,-",
    **{
        rating: SEMICOLONS.replace("1500", rating)
        for rating in ("1,500", "1.500", "1\u00a0500", "1500.0", "1.500,00", "1.5E+03", "1500?")
    },
}


@pytest.mark.parametrize("how", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(how):
    saved = SAVED[how]
    members = read(saved if isinstance(saved, bytes) else saved.encode()).members
    assert [(handle(each), each.email, each.rating, each.games) for each in members] == MEMBERS


def test_a_bare_list_of_names_needs_no_header():
    assert [(each.place.line, handle(each)) for each in read(b"Ada,\n,\nBen7,").members] == [
        (1, "Ada"),
        (3, "Ben7"),
    ]


def test_whatever_is_passed_over_is_named():
    assert read("Année 7\n,name,house\n1,Ada,7b".encode("cp1252")).notes == [
        "Column 1 has no heading, and is not imported.",
        "The column “house” is not imported.",
        "Line 1: This is a title or a remark, and is not imported: “Année 7”.",
    ]


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Club d’échecs, élèves", "Windows-1252"),
        ("Szkółka szachowa w Łodzi, część 2", "Windows-1250"),
        ("Шахматный клуб", "Windows-1251"),
        ("Шахматный клуб", "UTF-8"),
        ("Шахматный клуб", "UTF-16"),
    ],
)
def test_the_encoding_is_found_and_named(title, encoding):
    found = lists.read(f'"{title}"\n{CLEAN}'.encode(encoding), ROSTER, Choices())
    assert found.read_as == encoding
    assert title in found.notes[0]


def test_every_bad_line_is_named_with_its_cause():
    lines = {
        "José Ruiz,,,": "cannot be a username",
        ",a@example.org,,": "name is missing",
        "Guest7,,,": "Only guests",
        "Dee,dee@,,": "“dee@” is not an email",
        "Eve,,99,": "not from 100 to 4000",
        "Fay,,1500.5,": "not a whole number",
        "Gus,,1500,2.000": "could be 2 or 2000",
        "Hal,,,12": "no rating",
    }
    with pytest.raises(Refusal) as refused:
        read("\n".join(["sep=,", "username,email,rating,games", "Ada", *lines]).encode())
    faults = refused.value.message.splitlines()
    for line, (fault, cause) in enumerate(zip(faults, lines.values(), strict=True), 4):
        assert fault.startswith(f"Line {line}: ")
        assert cause in fault


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"\n,,\n", "is empty"),
        (b"name,rating\n", "no players"),
        (b"PK\x03\x04\x14\x00", "a workbook"),
        (b"name\nAda\x00\n", "This is not readable text"),
        (b"name\nAda\x00\n" + b"Ben7\n" * 30, "Line 2: This is not readable text"),
        ("name\nAda".encode("utf-16")[:-1], "Line 2: This is not readable text"),
        (b"Ada,1500,20\n", "Line 1: There are several columns"),
        (
            b"name,email,mail\nAda,a@example.org,b@example.org\n",
            "Line 1: “email” and “mail” could each be",
        ),
        (b"username\nada@example.org\n", "Line 2: .* cannot be a username. Add a column of names"),
        (b"name,rating\nIvy,1,500\n", "Line 2: “500” has no heading above it.* stray comma"),
        (b"<html><table><tr><td>Ada</td></tr></table>", "This is a web page"),
        (b'name,class\nAda,"7b\nBen7,7c\n', "Line 2: A cell starts with a quotation mark"),
        pytest.param(
            b"".join(b"p%03d\n" % n for n in range(MAX_MEMBERS + 1)), "at most", id="too many"
        ),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(saved, message):
    with pytest.raises(Refusal, match=message):
        read(saved)


@pytest.mark.parametrize("saved", [b"Nick\nAda\n", b"Members\nusername\nNick\nAda\n"])
def test_a_pupil_called_nick_is_no_header(saved):
    assert list(map(handle, read(saved).members)) == ["Nick", "Ada"]


def test_a_heading_among_first_names_drops_nobody():
    assert list(map(handle, read("Ada\nStudent\nBen7").members)) == ["Ada", "Student", "Ben7"]


PUPILS = [("Łucja Wójcik", "LucjaW", "5B"), ("Oliver van Dijk", "OliverD", "6C")]
ROWS = [
    ["Pupils"],
    [],
    [None, "Surname", "Forename", "Class", "Rtg"],
    [None, "Wójcik", "Łucja", "5B", 1450],
    [None, "van Dijk", "Oliver", "6C", 0],
]


@pytest.mark.parametrize(
    "saved",
    [
        "Name,Class\nŁucja Wójcik,5B\nOliver van Dijk,6C".encode(),
        'NAME,Form\n"Wójcik, Łucja",5B\n"van Dijk, Oliver",6C'.encode(),
        "Pupil;Team\nWójcik,  Łucja;5B\nvan Dijk, Oliver;6C".encode("utf-16"),
        "Last name\tFirst name\tSection\nWo\u0301jcik\tŁucja\t5B\nvan Dijk\tOliver\t6C".encode(),
        *(pytest.param(save(ROWS), id=save.__name__) for save in workbooks.WRITERS),
    ],
)
def test_real_names_read_the_same_however_they_are_written(saved):
    members = read(saved).members
    assert [(each.full_name, each.stem, each.group) for each in members] == PUPILS
    assert [each.name for each in members] == ["", ""]


@pytest.mark.parametrize("save", workbooks.WRITERS)
def test_a_fault_in_a_workbook_is_named_by_its_row(save):
    with pytest.raises(Refusal, match=r"^Line 4: .*not from 100 to 4000"):
        read(save([[], [], [None, None, "Name", "Rating"], [None, None, "Ada Lind", 99]]))


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Siobhán O'Neil", "SiobhanO"),
        ("JEAN-LUC PICARD", "JeanLucP"),
        ("Иванов, Пётр", "PetrI"),
        ("王小明", "WangXiaoMing"),
        ("Guest Jones", "Player"),
    ],
)
def test_a_handle_is_proposed_in_any_script(name, stem):
    assert read(f"Name;Class\n{name};5B\nAda Lind;5B".encode()).members[0].stem == stem


def test_of_several_ratings_a_usual_heading_wins_and_ids_never_do():
    roster = read(b"Name,FIDE,RtgN,Elo\nAda_L,900001,1610,1580")
    assert roster.members[0].rating == 1580
    assert roster.notes == [
        "The column “FIDE” is not imported. “900001” is not a rating.",
        "The column “RtgN” is not imported. “Elo” is used as the column “Rating” instead.",
    ]


def _with_sheet(change):
    """A small workbook whose sheet's XML has been changed."""
    honest, saved = zipfile.ZipFile(BytesIO(workbooks.xlsx([["Name"], ["Ada"]]))), BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as book:
        for name in honest.namelist():
            book.writestr(
                name, change(honest.read(name)) if "sheet1" in name else honest.read(name)
            )
    return saved.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda xml: xml + b" " * 70_000_000, id="padding"),
        pytest.param(lambda xml: xml.replace(b'r="A2"', b'r="XFD1048576"'), id="a far cell"),
    ],
)
def test_a_workbook_that_unpacks_to_an_absurd_size_is_refused(change):
    saved = _with_sheet(change)
    assert len(saved) < 100_000
    with pytest.raises(Refusal, match="unpacks to far more"):
        read(saved)


def test_one_stray_byte_in_utf_8_is_refused_by_its_line_and_garbles_no_name():
    saved = "Name\r\nRenée Brontë\r\nSiân D".encode() + b"\x92Arcy\r\n"
    with pytest.raises(Refusal, match="Line 3 has a character that is not UTF-8"):
        read(saved)
