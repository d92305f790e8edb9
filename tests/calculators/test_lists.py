import pytest
from hypothesis import given
from hypothesis import strategies as st

from chessdada.refusal import Refusal
from tests.calculators.questions import games_in, played
from tests.calculators.test_properties import games, seeded

GAMES = played((1500, 1), (2025, 0.5), (850, 0))
CLEAN = "1500 1\n2025 0.5\n850 0\n"
NAMED = "Ada Lovelace 1500 1\nO'Neill 2025 0.5\nJosé 850 0\n"

WRITTEN = {
    "clean": CLEAN,
    "mixed separators": "1500;1\n2025,0,5\n  850 \t 0",
    "padded decimals": "1500,1,0\n2025,0,50\n850,0,0",
    "decimal ratings": "1500,0;1,0\n2025,0;0,5\n850,0;0,0",
    "grouped ratings": "1,500\t1\n2.025\t½\n850\t0",
    "hard spaces": "1\u00a0500;1\n2025\u00a0½\n850;0",
    "board notation": "1500 1-0\n2025 1/2 - 1/2\n850 0–1",
    "words": "1500 Win\n2025 draw\n850 LOSS",
    "signs": "1500 +\n2025 =\n850 -",
    "prose": "1. Smith, J. (1500) 1\nR2: Lee (2025?) ½\nRound 3, Novak [850] 0",
    "names last": "1500 1 Ada\n2025 ½ Ben\n850 0 Chidi",
    "dates": "2026-03-01 1500 1\n02.03.2026 2025 ½\n3/3/2026 850 0",
    "colours": "Ann Lee b 1500 0-1\nBo Li w 2025 ½-½\nCy Wu b 850 1-0",
    "a colour alone": "1500 black 0-1\n2025 ½\nblack 850 1-0",
    "a player named Black": "John Black 1500 1\n2025 ½\n850 0",
    "a foreign header": "Gegner;Ergebnis\n" + CLEAN,
    "a header with spaces": "Opponent rating Score\n" + CLEAN,
    "a header with other separators": "rating,score\n" + CLEAN,
    "a repeated header": "rating,score\n1500,1\n2025,0,5\nrating,score\n850,0",
    "a header after a game": "1500,1\nrating,score\n2025,0,5\n850,0",
    "score first": "Score Rating\n1 1500\n½ 2025\n0 850",
    "round last": "rating,score,round\n1500,1,4\n2025,0,5,6\n850,0,5",
    "own rating too": "My rating;Opp. rating;Result\n1700;1500;1\n1700;2025;½\n1700;850;0",
    "their rating": "Rating,Their rating,Result\n1700,1500,1\n1700,2025,½\n1700,850,0",
    "a pairing site": "Rd.\tSNo\tName\tRtg\tPts.\tRes.\n1\t112\tAda\t1500\t4,5\t1\n"
    "2\t7\tBen\t2025\t6\t½\n3\t240\tCy\t850\t1\t0",
    "a colour column": "Opponent,Colour,Result\n1500,Black,0-1\n2025,W,=\n850,,0-1",
    "commas in names": 'name,rating,score\nLee, Ann,1500,1\n"Li, Bo",2025,"0,5"\nCy,850,0',
    "a cell of two lines": 'rating,score,note\n1500,1,"won in\n1999 0"\n2025,0.5\n850,0,',
    "a drawn table": "| rating | score |\n|---|---|\n| 1500 | 1 |\n| 2025 | ½ |\n| 850 | 0 |",
    "a declared separator": "sep=;\n" + CLEAN.replace(" ", ";"),
    "a code fence": f"```csv\n{CLEAN}```",
    "a game that is commented out": f"# 1700 1\n{CLEAN}",
    "numbers after a hash": "#1 1500 1\n#2 2025 ½\n#3 850 0",
    "a name like a total": NAMED.replace("José", "Average Joe") + "Average 1458 0.5",
    "comments and a total": f"# my games\n{CLEAN}# that is all\nTotal 1.5",
    **{
        title: f"{title}\n{NAMED}"
        for title in ("My games", "Club Open 2025 - Section A", "Spring Open 2026, round 1")
    },
    "a title like a player": "Hastings 2025\n" + CLEAN,
    "the same over cells": "Hastings 2025;;\nAda;1500;1\nBen;2025;½\nCy;850;0",
    "a title with a rating in it": "Under 1800\nrating score\n" + CLEAN,
    "an event with a rating in it": "Club Open, under 1800\n" + CLEAN,
}


@pytest.mark.parametrize("how", WRITTEN)
def test_a_list_reads_the_same_however_it_is_written(how):
    assert games_in(WRITTEN[how]) == GAMES


@seeded
@given(games, st.sampled_from([" ", "\t", ",", ";", ", "]), st.data())
def test_any_mix_of_habits_reads_as_the_clean_list(games, separator, data):
    def one_of(*choices):
        return data.draw(st.sampled_from(choices))

    rounds, names, header = (one_of(False, True) for _ in range(3))
    draw = one_of("0.5", "0,5", "½", "=")
    # Without a header, too few lines such as `1,850,1` are rightly refused.
    header |= rounds and len(games) < 3
    rows = [["Round"] * rounds + ["Name"] * names + ["Rating", "Score"]] * header
    for number, game in enumerate(games, 1):
        score = draw if game.score == 0.5 else game.score
        rows.append([number] * rounds + ["Ann Lee"] * names + [game.opponent, score])
    lines = [separator.join(map(str, row)) for row in rows]
    title = one_of([], ["Club Championship 2026"], ["", "Results", ""])
    text = one_of("\n", "\r\n", "\r", "\n\n", f"\n{separator}\n").join(title + lines)
    assert games_in(one_of("", "\ufeff") + text) == games


def test_a_long_batch_may_number_its_games_past_the_lowest_rating():
    assert games_in("".join(f"{n} 1500 1\n" for n in range(1, 151))) == played((1500, 1)) * 150


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1500 1600 1", "could each be the opponent’s rating"),
        ("1500 1 0", "both follow the rating"),
        ("1500,0,1", "both follow the rating"),
        ("1500 - 1", "both follow the rating"),
        ("2000 - 1", "both follow the rating"),
        ("1500 1 1600 0", "could each be"),
        ("1,500,1", "could be 1500, or 500 in round 1"),
        ("1 500 1", "could be 1500, or 500 in round 1"),
        ("0.5 1500 1", "neither a round nor a rating"),
        ("1500", "No score follows"),
        ("2000 wim", "No score follows"),
        ("1 1500", "No score follows"),
        ("Smith 2000", "No score follows"),
        ("1500 W", "“W” is not a score"),
        ("1500 2", "“2” is not a score"),
        ("1500,1,5", "both follow"),
        ("-1500 1", "“-1500” is not a rating"),
        ("15000 1", "“15000” is not a rating"),
        ("15OO 1", "no opponent’s rating"),
        ("Smith 1", "no opponent’s rating"),
        ("Smith 2", "no opponent’s rating"),
        ("#REF! 1", "no opponent’s rating"),
        ("NaN 1", "no opponent’s rating"),
        ("John Black 1500 1-0", "whether you had Black"),
        ("Black 1500 1-0", "whether you had Black"),
        ("1500 1 " * 400, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_an_ambiguous_line_is_refused_with_its_number_wherever_it_is(line, cause):
    for number, text in {1: f"{line}\n{NAMED}", 5: f"{NAMED}\r\n{line}"}.items():
        with pytest.raises(Refusal, match=f"^Line {number}: .*{cause}.*$"):
            games_in(text)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("rating,opponent,score\n1500,1600,1", "Line 1: .* could each be"),
        ("rating,score,result\n1500,1,0", "Line 1: .* could each be"),
        ("rating,score,note\n1500,0,5", "Line 2: .* could be a draw"),
        ("rating,score\n1,500,1", "Line 2: .* could be 1500"),
        ("name,rating,score\nAda,,1", "Line 2: The opponent’s rating is missing"),
        ("name,rating,score\nAda,1500,", "Line 2: The score is missing"),
        ("rating;score\n-1500;1", "Line 2: .* not from 100 to 4000"),
        ("Rating,Result,Playing as\n1500,0-1,Black", "Line 2: If “Black” is your colour"),
        ("Rating,Opponent ECF,Result\n1400,1600,1", "Line 1: .* could each be"),
        ("Ada 1950 W\n1600 1", "Line 1: "),
        ("rating;colour;score\n1500;red;1-0", "Line 2: .* not white or black"),
        ('rating,score\n"1500,1\n1600,0', "Line 2: .* quotation mark"),
        ("1500 1600 1\nrating score\n1500 1", "Line 1: .* could each be"),
        ("Club Open,1500,2\nClub Open,1600,0", "Line 1: .* not a score"),
        ("1500 1\nSmith\n1600 0", "Line 2: "),
        ("1500 1\n\0", "Line 2: .* not readable"),
        ("1500 3\n" * 8, "(Line .*\n){5}There are more"),
        ("rating,score\n\n", "at least one game"),
        ("1500 1\n" * 701, "at most 700"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_list_names_its_cause(text, fault):
    with pytest.raises(Refusal, match=fault):
        games_in(text)


PIECES = [*'01 ,;\t\n"(#½-=²٣\ud800', "1500", "2025", "0,5", "rating", "score", "b", "1e99", "Open"]


@seeded
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=8))
def test_any_text_is_read_or_refused(texts):
    for text in (start + text for text in texts for start in ("", "rating,score\n")):
        try:
            assert games_in(text)
        except Refusal as refusal:
            refusal.message.encode()
