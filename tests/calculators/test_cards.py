"""Tournament cards as other sites show them, and lists whose columns the player chooses."""

from pathlib import Path

import pytest

from ratings.calculators import fide, lists, tournament
from ratings.calculators.lists.reading import NO_COLUMN, Columns
from tests.calculators.questions import games_in, played

CARDS = Path(__file__).parent / "cards"
GAMES = played((1580, 1), (1720, 0))
PAIRED = "White,Black,Opp rating,Result\nAda,Me,1580,0-1\n"


def card(name):
    return (CARDS / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "change"), [("chess-results", 4.2), ("us-chess", 4.2), ("fide", 12.6), ("vega", 3.2)]
)
def test_a_card_gives_its_change(name, change):
    assert tournament.rate(1600, games_in(card(name)), fide.Factor(20)).change == change


def test_what_is_not_rated_is_left_out_with_a_note():
    assert lists.examine(card("vega")).notes == [
        "Left out as a game with an unrated opponent: line 2.",
        "Left out as a round that was not played: line 3.",
    ]
    more = "4\t1\t9\t\tbye\t0\t\t\t0,0\t- 1\n5\t1\t8\t\tRoy Di\t1800\tENG\t\t1,0\tw 1K\n"
    for text, lines in {
        card("chess-results") + more: "5, 6",
        "bye\n1500 + ff\n1 1580 1": "1, 2",
    }.items():
        reading = lists.examine(text)
        assert reading.notes == [f"Left out as a round that was not played: lines {lines}."]
        assert reading.played()[0] == GAMES[0]


def test_fides_page_may_have_titles_capped_ratings_and_several_events():
    event = "Spring Open 2026\tLondon\tENG\t2026-03-01\t2026-03-05\n"
    capped = "Roy, Di\nf\t\t2000 *\tFRA\t0.00\t1\t-0.08\t20\t-1.60\n"
    footnote = "* Rating difference of more than 400.\n"
    reading = lists.examine(event + card("fide") + capped + footnote + event + card("fide"))
    first = [(1580, 1), (1720, 0.5)]
    assert reading.played() == played(*first, (2000, 0), *first)
    assert "FIDE counted" in reading.notes[0]
    (fault,) = lists.examine(card("fide") + "\t\t1655\tENG\t0.00\t1").faults
    assert fault.startswith("Line 9: This is not a whole game")


@pytest.mark.parametrize("rating", ["1 720", "1\u00a0720", "1.720", "1,720"])
def test_a_rating_on_fides_page_may_have_its_thousands_marked(rating):
    assert games_in(card("fide").replace("1720", rating)) == played((1580, 1), (1720, 0.5))


@pytest.mark.parametrize(("cell", "damaged"), [("1720", "172O"), ("1720", ""), ("ESP", "")])
def test_a_damaged_game_on_fides_page_is_refused_and_not_passed_over(cell, damaged):
    (fault,) = lists.examine(card("fide").replace(cell, damaged)).faults
    assert fault.startswith("Line 8: This is not a whole game")


@pytest.mark.parametrize("label", ["Avg", "Mean", "Sum", "Average rating", "Total"])
@pytest.mark.parametrize("header", ["", "Name,Rating,Score"])
def test_a_last_row_of_totals_is_left_out_with_a_note(header, label):
    reading = lists.examine(f"{header}\nSum,1580,1\nBen,1720,0\n{label},1650,0.5")
    assert reading.played() == GAMES
    assert reading.notes == ["Left out as a total or an average: line 4."]


@pytest.mark.parametrize(
    "text",
    [
        "Name\tRtg\tRes.\nAda\t1580\t1\nBen\t1721\t0\n\t1650\t1",
        "Name,Rating,Score\nAda,1580,1\nBen,1721,0\n,1651,0.5",
        "Round;Rating;Score\n1;1580;1\n2;1721;0\n;1650;1",
        "Rating,Score,Name\n1580,1,Ada\n1721,0,Ben\n1650,,",
        "Spring Open\nAda Lind 1580 1\nBen 1721 0\n1650 1,5",
    ],
)
def test_a_last_row_with_the_average_and_no_label_is_left_out_with_a_note(text):
    reading = lists.examine(text)
    assert reading.played() == played((1580, 1), (1721, 0))
    assert reading.notes == ["Left out as a total or an average: line 4."]


@pytest.mark.parametrize(
    ("text", "is_doubtful"),
    [
        ("Ada 1580 1\nBen 1720 0\nCy 1650 1", False),
        ("1580 1\n1720 0\n1650 0", False),
        ("1580 1\n1720 0\n1650 1", True),
        ("Ada 1580 1\nBen 1720 0\n1700 1", True),
        ("Ada 1580 1\nBen 1720 0\n1650 0", True),
    ],
)
def test_a_last_row_that_may_be_a_game_counts_and_any_doubt_is_noted(text, is_doubtful):
    reading = lists.examine(text)
    assert len(reading.played()) == 3
    assert ["counted as a game" in note for note in reading.notes] == [True] * is_doubtful


@pytest.mark.parametrize("columns", [None, Columns(2, 3)])
def test_a_first_line_that_names_no_event_is_never_dropped_in_silence(columns):
    def examine(first):
        return lists.examine(f"{first}\nAda,1580,1\nBen,1720,0", columns)

    assert (examine("Spring Open").played(), examine("Spring Open").notes) == (GAMES, [])
    assert examine("Cy Park").played() == GAMES
    assert examine("Cy Park").notes == ["Left out as a title or a header: line 1."]
    for game in ("Cy unknown", "Cy,?,?"):
        assert examine(game).faults[0].startswith("Line 1: ")


def test_a_last_rows_label_may_follow_its_numbers_but_is_not_part_of_a_name():
    assert games_in("Rating,Score,Name\n1580,1,Ada\n1720,0,Ben\n1650,0.5,Avg") == GAMES
    assert games_in("Rating,Score,Name\n1580,1,Ada\n1720,0,Ben Sum") == GAMES


@pytest.mark.parametrize(
    "text",
    [
        "Round, Opponent, FIDE, Result\n1, Ada, 1580, 1\n2, Ben, 1720, 0",
        PAIRED + "me,Ben,1720,0-1\nMe,bye,,1-0",
        PAIRED + "Me,Ben,1720,0-1\nMe,Cy,1655,+ - -\nDi,Me,1800,1F-0F",
        "White;WhiteElo;Black;BlackElo;Result\nAda;1580;Me;1600;0-1\nMe;1600;Ben;1720;0-1",
        "White\tRtg\tResult\tBlack\tRtg\nAda\t1580\t0 - 1\tMe\t1600\nBen\t1720\t1 - 0\tMe\t1600",
    ],
)
def test_columns_are_found_where_the_list_leaves_no_doubt(text):
    assert games_in(text) == GAMES


def test_the_player_is_asked_who_they_are_if_both_are_in_every_game():
    unclear = lists.examine(PAIRED)
    assert "whether you had White or Black" in unclear.faults[0]
    assert unclear.layout.players == ["Ada", "Me"]
    chosen = lists.examine(PAIRED, player="Me")
    assert (chosen.played(), chosen.notes) == (GAMES[:1], ["These are read as the games of “Me”."])
    assert "“Cy” is neither" in lists.examine(PAIRED, player="Cy").faults[0]


def test_a_single_score_beside_white_and_black_is_said_to_be_read_as_the_players():
    reading = lists.examine(PAIRED + "Ben,Me,1720,0")
    assert reading.played() == GAMES
    assert "is read as yours, even where you had Black" in reading.notes[-1]


def test_a_row_without_the_player_is_refused_whatever_its_score():
    reading = lists.examine(PAIRED + "Me,Ben,1720,0-1\n,,1655,0.5")
    assert reading.faults == ["Line 4: “Me” is neither White nor Black."]


def test_an_empty_colour_beside_a_result_for_both_sides_gets_a_note():
    reading = lists.examine("Rating,Colour,Result\n1580,B,0-1\n1720,,0-1")
    assert reading.played() == GAMES
    assert reading.notes == ["Where your colour is not given, you are taken to have had White."]


def test_results_for_both_sides_with_no_colours_get_a_note():
    for text in ("1580 1-0\n1720 0-1", "Rating,Result\n1580,1-0\n1720,0-1"):
        assert "1-0 is read as your win" in lists.examine(text).notes[0]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Opponent,NWZ,Result\nAda,1580,1\nBen,1720,0", Columns(opponent=2)),
        ("Rating,Result,Side played\n1580,0-1,Black\n1720,0-1,White", Columns(color=3)),
        ("Rating,Result,Name\n1580,1-0,Black\n1720,0-1,Ben", Columns(color=NO_COLUMN)),
        ("Liga 2026\nIch;Gegner;Punkte\n1600;1580;1\n1600;1720;0", Columns(2, 3)),
        ("1600 1580 W\n1600 1720 L", Columns(2, 3)),
    ],
)
def test_a_list_that_is_unclear_is_read_by_the_chosen_columns(text, columns):
    assert lists.examine(text).faults
    assert lists.examine(text, columns).played() == GAMES


def test_a_choice_that_does_not_fit_is_refused():
    for columns, cause in {
        Columns(9, 2): "There is no column 9 for “Opponent’s rating”.",
        Columns(opponent=1): "It is not clear which column is “Score”. Choose one.",
        Columns(2, 3): "Line 2: Its cells do not line up with the list’s 3 columns.",
    }.items():
        assert lists.examine("Ada 1580 1\n1720 0", columns).faults == [cause]


@pytest.mark.parametrize(
    "card",
    [
        "1580P5 W\n1720 L",
        "Ada Lind 1580/12 B W\nBen Oro 1720P3 W L\nCy Park N/A D",
        "Opponent,Rating,Result\nAda,1580,W\nCy,N/A,W\nBen,1720 F,L",
        "1580 1\nN/A 1\n1720 0",
        "Rd,Opponent,Result\n1,Ada Lind (1580),1\n2,Cy Park (Unr.),1\n3,FM Ben Oro (1720P9),0",
        "Ada Lind (1580) W\nBen Oro (1720) L",
    ],
)
def test_a_card_may_have_letters_for_scores_marked_ratings_and_unrated_opponents(card):
    read = lists.examine(card)
    assert read.played() == GAMES
    assert ("unrated opponent" in "".join(read.notes)) == ("Cy" in card or "N/A" in card)
