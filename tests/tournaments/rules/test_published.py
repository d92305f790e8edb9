"""Our pairings, tie-breaks and reports against published ones. `--full` tries every file."""

import json
from random import Random

from gacrux.trf2json import trf2json

from lobby.tournaments import pairer
from lobby.tournaments.rules import fide, trf
from tests.harness.data import needs_data
from tests.tournaments import published
from tests.tournaments.published import FOLDER, event, pairs_of, table, task_before

pytestmark = needs_data


def sample(rows, count, full):
    small = [row for row in rows if int(row["players"]) <= 30]
    return rows if full else Random(1).sample(small, count)


def test_generated_swiss_rounds_and_dead_ends_are_the_same(full):
    rows = table("generated/index.csv")
    dead_ends = [row for row in rows if row["no_legal_pairing_in_round"]]
    for row in sample(rows, 15, full) + ([] if full else dead_ends[:5]):
        crosstable = event(f"generated/{row['file']}")
        for round in range(1, int(row["rounds_paired"]) + 1):
            pairs = pairer.pair(task_before(crosstable, round))
            assert set(pairs) == pairs_of(crosstable, round), (row["file"], round)
        if round := row["no_legal_pairing_in_round"]:
            task = task_before(crosstable, int(round))
            assert pairer.pair(task) is None, row["file"]
            assert task.is_answered_by(pairer.pair(task, allow_rematches=True))


def test_the_real_rounds_that_are_marked_pair_the_same(full):
    for row in sample(table("real/index.csv"), 5, full):
        crosstable = event(f"real/{row['file']}")
        differing = set(map(int, row["rounds_that_differ"].split()))
        for round in set(range(1, int(row["rounds"]) + 1)) - differing:
            expected = pairs_of(crosstable, round)
            if row["system"] == "swiss":
                pairs = pairer.pair(task_before(crosstable, round))
            else:
                pairs = fide.berger(len(crosstable.ratings))[round - 1]
                expected = {pair for pair in expected if pair[1]}
            assert set(pairs) == expected, (row["file"], round)


def test_the_berger_tables():
    tables = json.loads((FOLDER / "tiebreaks/berger.json").read_text())
    assert len(tables) > 5
    for players, rounds in tables.items():
        assert [list(map(list, pairs)) for pairs in fide.berger(int(players))] == rounds


def value_of(crosstable, code, player, pairings=fide.PAIRED_BY_SCORE):
    is_a_rank = code == "RANK:PTS,DE"
    codes = ("DE",) if is_a_rank else () if code == "PTS" else (code.replace("/", "-"),)
    standings = fide.standings(crosstable, codes, pairings=pairings)
    (standing,) = (each for each in standings if each.player == player)
    return (
        standing.rank if is_a_rank else standing.tiebreaks[codes[0]] if codes else standing.points
    )


def test_the_worked_tie_breaks():
    rows = [row for row in table("tiebreaks/expected.csv") if row["edition"] != "2024"]
    assert len(rows) > 300
    for row in rows:
        crosstable = event(f"tiebreaks/{row['file']}")
        pairings = fide.FIXED_PAIRINGS if "robin" in row["file"] else fide.PAIRED_BY_SCORE
        found = value_of(crosstable, row["tiebreak"], int(row["player"]), pairings)
        assert found == float(row["expected"] or 0), row


def test_the_generated_tie_breaks(full):
    rows = table("tiebreaks/generated.csv")
    for row in rows if full else rows[:150]:
        crosstable = event(f"generated/{row['file']}")
        for code in ("BH", "BH/C1", "SB", "SB/C1"):
            assert value_of(crosstable, code, int(row["player"])) == float(row[code]), (row, code)


def read_by_gacrux(text):
    (reader := trf2json()).parse_file(text, 0)
    tournament = reader.get_tournament(1)
    sides = ("round", "white", "black", "played")
    return (
        sorted(str([game[side] for side in sides]) for game in tournament["gameList"]),
        [(each["cid"], each["gamePoints"], each["rating"]) for each in tournament["competitors"]],
        (tournament["numRounds"], tournament["topColor"]),
    )


def test_our_report_reads_back_the_same(full):
    rows = table("generated/index.csv")
    with_later_byes = [row for row in rows if row["no_legal_pairing_in_round"]][:5]
    for row in sample(rows, 10, full) + with_later_byes:
        text = (FOLDER / "generated" / row["file"]).read_text()
        crosstable = published.read(text)
        names = [f"Łucja\n{'Wójcik' * number}" for number in crosstable.players]
        ranks = dict.fromkeys(crosstable.players, 1)
        ours = trf.write(crosstable, names, ranks, {"012": "A\n001"}, days={})
        assert read_by_gacrux(ours) == read_by_gacrux(text), row["file"]
