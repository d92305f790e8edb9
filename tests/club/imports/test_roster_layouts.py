"""Rosters with the headings, marks, titles and sheets that clubs and schools give them."""

import tracemalloc
from datetime import date

import pytest
from django.core.management import CommandError

from chessdada.files import headings
from chessdada.files.headings import Meaning
from chessdada.refusal import Refusal
from tests.club import workbooks
from tests.club.imports.test_roster import accounts, memberships
from tests.club.imports.test_roster_files import people, read
from tests.club.organising import confirm, send, upload, words

NAMES = ["Ivy Moss", "Jörg van Dam"]
FORMS = ["xlsx", "xls", "ods"]


@pytest.mark.parametrize(
    "text",
    [
        "Name;Vorname\nMoss;Ivy\nvan Dam;Jörg",
        "Name,First name\nMoss,Ivy\nvan Dam,Jörg",
        "Name,Surname\nIvy,Moss\nJörg,van Dam",
        "Name,First name\nIvy Moss,Ivy\nJörg van Dam,Jörg",
        "Prénom;Nom\nIvy;Moss\nJörg;van Dam",
        "Apellidos;Nombre\nMoss;Ivy\nvan Dam;Jörg",
        "Primer apellido;Segundo apellido;Nombre\nMoss;;Ivy\nvan;Dam;Jörg",
        "Voornaam;Tussenvoegsel;Achternaam\nIvy;;Moss\nJörg;van;Dam",
        'Nr,Spielername,Vereinsname\n4,"Moss,Ivy",SC Ried\n5,"van Dam,Jörg,Dr.",SC Ried',
        "Nom et prénom;Né(e) le\nMoss Ivy;01/02/2015\nvan Dam Jörg;03/04/2015",
        "Parent First Name,Pupil's First Name,Pupil's Last Name\nSue,Ivy,Moss\nTom,Jörg,van Dam",
        "Timestamp,What is your name?,School name\n9:00,Ivy Moss,Elm\n9:05,Jörg van Dam,Oak",
        "Name (First),Name (Last)\nIvy,Moss\nJörg,van Dam",
        "Player,Name\n17,Ivy Moss\n18,Jörg van Dam",
        "1. WFM Ivy Moss\n2. Jörg van Dam",
        "Moss, Ivy\nvan Dam, Jörg",
        "No\tName\n1\tIvy Moss\n2\tJörg van Dam\n3\n4\nCaptains are shown in bold",
        "Name\nIvy Moss\nJörg van Dam\n\nTotal: 2\n* has not paid\nPrinted by the office",
        "Chess club 2026\nIvy Moss\nJörg van Dam\nThis list is kept by the secretary",
        "Rating,Name\n0,Ivy Moss\nName,Rating\nJörg van Dam,0",
    ],
)
def test_names_are_found_under_the_usual_headings(text):
    assert people(text) == [(name, None, "") for name in NAMES]


def test_capitals_mark_the_family_name_but_initials_do_not():
    found = people("Name\nLE GALL Anaïs\nTJ Lee\nIVY MOSS\nPage Turner\nAna de la Cruz Vega")
    assert [name for name, _, _ in found] == [
        *("Anaïs LE GALL", "TJ Lee", "IVY MOSS", "Page Turner", "Ana de la Cruz Vega")
    ]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("DWZ,Index,FIDE-Elo,FIDE-ID", "1620,40,1700,12345678"),
        ("USCF ID,USCF Rating", "30000001,1620"),
        ("original_standard,revised_standard", "1590,1620"),
        ("Rapide,Elo", "1500 N,1620 F"),
        ("Blitz rating,Peak rating,Rating change,Standard rating", "1500,1800,120,1620"),
        ("FIDE-Elo,DWZ", "1700,1620"),
        ("Elo,KNSB", "0,1620"),
        *(("Rating", cell) for cell in ("1620*", "1620K", "(1620)", "1620-31", "1620 (prov.)")),
    ],
)
def test_a_federations_rating_is_read(heading, cells):
    assert people(f"Name,{heading}\nIvy Moss,{cells}") == [("Ivy Moss", 1620, "")]


def test_the_rating_that_most_people_have_is_taken():
    found = people("Name;Elo;DWZ\nIvy Moss;1900;1850\nJo Park;;1300\nAl Wu;;1100")
    assert [rating for _, rating, _ in found] == [1850, 1300, 1100]


def test_nobody_is_taken_for_a_title_or_a_total():
    names = [
        "Sumit99",
        "Omar bin abdul rahman",
        "Sum Wong",
        "Count Basie",
        "chess-2010",
        "Ann Page",
    ]
    assert len(read("\n".join(["Name", *names])).members) == len(names)
    assert len(read("Username\nU12\nJuniors\nBen7").members) == 3


def test_a_provisional_rating_brings_its_games():
    members = read("Name,Rating\nA Roe,940P7\nB Roe,1210/15\nC Roe,Unr.\nD Roe (1333)").members
    assert [(each.rating, each.games) for each in members] == [
        *((940, 7), (1210, 15), (None, 0), (1333, 0))
    ]


def test_no_heading_has_two_meanings_within_one_kind_of_list():
    for spelling, known in headings._KNOWN.items():
        assert len({meaning for meaning, _ in known} - {Meaning.DATE}) <= 1, spelling


CLASSES = [
    ("Ivy Moss", None, "Class 7B"),
    ("Jo Park", None, "Class 7B"),
    ("Al Wu", None, "Class 8A"),
]


@pytest.mark.parametrize(
    "text",
    [
        "Class 7B\nIvy Moss\nJo Park\n\nClass 8A\nAl Wu",
        "Name,Email\nClass 7B,\nIvy Moss,\nJo Park,\nClass 8A:,\nAl Wu,",
        "Elm School club\nClass 7B\nNo,Name\n1,Ivy Moss\n2,Jo Park\nClass 8A\nNo,Name\n1,Al Wu",
        "Class,Name\nClass 7B\n,Ivy Moss\n,Jo Park\nClass 8A\n,Al Wu",
        "Class,Name\nClass 7B,Ivy Moss\n,Jo Park\nClass 8A,Al Wu",
    ],
)
def test_a_class_that_is_written_once_is_filled_in(text):
    assert people(text) == CLASSES


def test_any_lone_word_can_head_a_class_but_a_blank_class_stays_blank():
    groups = [group for _, _, group in people("Robins\nIvy Moss\nJo Park\nWrens\nAl Wu")]
    assert groups == ["Robins", "Robins", "Wrens"]
    assert [each[2] for each in people("Name,Class\nIvy Moss,7B\nJo Park,")] == ["7B", ""]


@pytest.mark.parametrize("form", FORMS)
def test_a_class_in_merged_cells_is_filled_in(form):
    rows = [[], [None, "Name", "Class"], [None, "Ivy Moss", "Class 7B"], [None, "Jo Park"]]
    rows += [[None, "Al Wu", "Class 8A"], [None, "Di Roe"]]
    saved = workbooks.of_sheets({"List": rows}, form, merged=[(3, 4, 3)])
    assert people(saved) == [*CLASSES, ("Di Roe", None, "")]


@pytest.mark.parametrize("form", FORMS)
def test_hidden_rows_are_named_and_can_be_left_out(admin, form):
    rows = [["Name"], ["Ivy Moss"], [], ["Jo Park"], ["Al Wu"]]
    preview = upload(admin, "/roster", workbooks.of_sheets({"List": rows}, form, hidden=[4]))
    assert "Line 4: This row is hidden, but it is read: “Jo Park”." in words(preview)
    assert 'name="leave_out" value="4" formnovalidate>Leave it out' in preview.text
    confirm(admin, send(admin, preview, leave_out="4"))
    assert [name for name, _, _ in accounts()] == ["IvyM", "AlW"]


def test_a_class_that_became_a_date_is_named():
    in_a_workbook = workbooks.xlsx([["Name", "Class"], ["Ivy Moss", date(2026, 1, 5)]])
    for saved in (in_a_workbook, "Name;Klasse\nIvy Moss;05. Jan", "Name,Class\nIvy Moss,5-Jan"):
        assert "looks like a date" in read(saved).notes[-1]
    assert read("Name,Class\nIvy Moss,5-1\nJo Park,7 Blue").notes == []


SCHOOL = {
    "Read me": [["Ask the office for changes"], ["Fees are due"]],
    "5B": [["Name"], ["Ivy Moss"], ["Jo Park"]],
    "Robins": [["Name"], ["Al Wu"], ["Ivy Moss"]],
}


@pytest.mark.parametrize("form", FORMS)
def test_each_sheet_of_a_workbook_is_a_class(importing, form):
    saved = workbooks.of_sheets(SCHOOL, form)
    said = importing("players", saved, "--preview")
    assert "Sheets: “5B”, “Robins”." in said
    assert "The sheet “Read me” is not imported." in said
    with pytest.raises(CommandError, match=r"no sheet called “6c”. .* are: “Read me”, “5B”"):
        importing("players", saved, "--sheet", "6C")
    importing("players", saved, "--sheet", "robins")
    assert memberships() == [("AlW", "Robins"), ("IvyM", "Robins")]
    importing("players", saved, "--sheet", "all", "--new", "5B:2")
    assert memberships()[2:] == [("IvyM2", "5B"), ("JoP", "5B")]
    assert "Nothing changed" in importing("players", saved)


def test_the_preview_offers_each_sheet_and_whether_its_name_is_a_group(admin):
    preview = upload(admin, "/roster", workbooks.of_sheets(SCHOOL))
    assert "4 new accounts" in words(preview)
    preview = send(admin, preview, sheet="5B", uses_titles=[])
    confirm(admin, preview)
    assert ([name for name, _, _ in accounts()], memberships()) == (["IvyM", "JoP"], [])


def test_each_class_may_keep_its_sheet_in_its_own_way():
    sheets = {
        "6A": [["Class 6A"], ["Name"], ["Ivy Moss"]],
        "6B": [["First name", "Surname", "Phone"], ["Jo", "Park", 123]],
        "6C": [["Wu, Al"]],
        "Wrens": [["Di Roe"], ["Ed Roe"], ["Fay Roe"]],
        "To do": [["Order trophies"], ["Call parents"], ["Book hall"]],
    }
    groups = [group for _, _, group in people(workbooks.of_sheets(sheets))]
    assert groups == ["6A", "6B", "6C", "Wrens", "Wrens", "Wrens"]


def test_a_sheet_for_each_season_gives_each_member_one_account(importing):
    seasons = {"2024-25": SCHOOL["5B"], "2025-26": SCHOOL["Robins"]}
    importing("players", workbooks.of_sheets(seasons))
    assert ([name for name, _, _ in accounts()], memberships()) == (["IvyM", "JoP", "AlW"], [])


def test_the_command_is_told_what_columns_hold_and_says_what_it_guessed(importing):
    text = "Wer;Stufe;Elo\nIvy Moss;5b;1400"
    with pytest.raises(CommandError, match=r"none is headed “name”.* --column HEADING=MEANING"):
        importing("players", text)
    for column, fault in {
        "Was=name": "no column called “Was”",
        "Wer=cat": "cannot be “cat”",
    }.items():
        with pytest.raises(CommandError, match=fault):
            importing("players", text, "--column", column)
    options = ("--column", "wer=name", "--column", "Stufe=class", "--column", "3=nothing")
    assert "Columns: Wer=full_name, Stufe=group." in importing("players", text, *options)
    importing("players", "7,Jo Park,1300", "--column", "2=full_name", "--column", "3=rating")
    assert accounts() == [("IvyM", "Ivy Moss", 1200), ("JoP", "Jo Park", 1300)]


@pytest.mark.parametrize(
    "line", [b"Al\n", b"Al,5\r\n", "É\n".encode(), b"\xe9a\n", b'"a" \n', b"a,"]
)
def test_a_file_far_past_the_limit_is_refused_in_little_memory(line):
    saved = line * (5 * 2**20 // len(line))
    read("Name\nRenée Roe".encode("cp1252"))  # The detector loads its models once.
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=r"at most 5,000 people|too many cells"):
            read(saved)
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()


def test_the_five_thousand_and_first_person_is_one_too_many():
    text = "Title\nName\n" + "".join(f"Pupil {number}\n" for number in range(5000))
    assert len(read(text).members) == 5000
    with pytest.raises(Refusal, match="at most 5,000 people"):
        read(f"{text}One More")
