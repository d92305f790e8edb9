"""Prints how often real players are flagged, and how often planted engine users are.

python -m tests.fair_play.rates [--engine PATH] [--games N] [--full-time PGN…] [--half-time PGN]

The first run analyses every game, which takes about 35 minutes. `planting` makes the PGN files.
"""

import argparse
from collections import Counter, defaultdict
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median, quantiles

from chessdada.fair_play import analysis, boosting, measures, real_players
from chessdada.fair_play.measures import Level
from ratings import elo
from tests.fair_play.league import STOCKFISH, games_in, judged, sides
from tests.fair_play.planting import CHEAT
from tests.harness.data import DATA

SAMPLES = 2000
MASTER = 2300


def is_held_out(name):
    """The numbers were chosen on the league's players whose names end in an even digit."""
    return int(name[-1]) % 2 == 1


def level(games):
    """Each game is one player's judged moves, and the oldest comes first."""
    return measures.level_of(
        measures.cautious_score([measures.totals_of(game) for game in games[::-1]])
    )


def report(what, histories):
    levels = Counter(map(level, histories))
    shares = (f"{each}: {levels[each]} ({levels[each] / levels.total():.1%})" for each in Level)
    print(f"{what}, {levels.total()}:", *shares, sep="  ")


def engine_use(engine, league, asked):
    rng, by_name = Random(1), defaultdict(list)
    for name, _, moves in sides(engine, league):
        by_name[name].append(moves)
    held_out = [games for name, games in by_name.items() if is_held_out(name)]
    report("Players who were tuned to", [g for name, g in by_name.items() if not is_held_out(name)])
    report("Held-out players", held_out)
    for size in (5, 15):
        runs = [g[at : at + size] for g in held_out for at in range(0, len(g) - size + 1, size)]
        report(f"Their runs of {size} games", runs)
    cup = list(sides(engine, games_in(DATA / "games" / "ecc2018_wrapped_clocks_crlf.pgn")))
    for what, are_masters in (("club players", False), ("masters", True)):
        pool = [moves for _, rating, moves in cup if (rating >= MASTER) == are_masters]
        report(f"Five slow games of {what}", [rng.sample(pool, 5) for _ in range(SAMPLES)])

    def planted(file):
        return [moves for name, _, moves in sides(engine, games_in(file)) if name == CHEAT]

    people = rng.choices([games for games in held_out if len(games) >= 8], k=SAMPLES)
    for file in asked.full_time:
        print(f"With the engine of {file.name}:")
        pool = planted(file)
        report("  Five games", [rng.sample(pool, 5) for _ in range(SAMPLES)])
        mixed = [rng.sample(pool, 7) + rng.sample(games, 8) for games in people]
        report("  Seven of fifteen games", [rng.sample(games, 15) for games in mixed])
        moves = [move for game in pool for move in game if measures.counts(move)]
        spliced = [
            [
                [rng.choice((move, rng.choice(moves))) for move in game if measures.counts(move)]
                for game in rng.choices(games, k=15)
            ]
            for games in people
        ]
        report("  Half of a real player's moves in fifteen games", spliced)
    if asked.half_time:
        pool = planted(asked.half_time)
        report(
            "Fifteen games, half of each by an engine",
            [rng.sample(pool, 15) for _ in range(SAMPLES)],
        )
    describe([games for games in by_name.values() if len(games) >= 10])


def describe(players):
    """Prints the figures of `real_players`."""
    players = [[measures.totals_of(game) for game in games] for games in players]
    wholes, width = [measures.added_up(games) for games in players], real_players.BAR_WIDTH
    bars = Counter(int(whole.score // width * width) for whole in wholes)
    cuts = quantiles([game.score for games in players for game in games if game.moves >= 10], n=20)
    print(f"PLAYERS_BY_SCORE = {dict(sorted(bars.items()))}")
    print(f"USUAL_GAME = {cuts[0]:.0f}, {cuts[-1]:.0f}")
    for name in ("agreement", "chances_lost", "score"):
        print(f"{name.upper()} = {median(getattr(whole, name) for whole in wholes):.2f}")


def thrown(moves, result, plies):
    if result not in ("1-0", "0-1") or not moves or moves[-1].ply != plies:
        return None
    return measures.thrown([move for move in moves if move.ply % 2 == (result == "0-1")], moves[-1])


def records(engine, league):
    """Yields each game's day, and its record with the ratings that this site would have given."""
    ratings, played = defaultdict(lambda: 1200), Counter()
    for number, game in enumerate(league):
        white, black, result = (game.tags[tag] for tag in ("White", "Black", "Result"))
        reason = (
            "agreement" if result == "1/2-1/2" else "checkmate" if game.is_mate else "resignation"
        )
        reason = "timeout" if game.tags["Termination"] == "Time forfeit" else reason
        how = thrown(judged(engine, game), result, len(game.moves))
        standing = (ratings[white], ratings[black], played[white], played[black])
        day = date.fromisoformat(game.tags["Date"].replace(".", "-"))
        yield (
            day,
            boosting.Record(
                str(number), white, black, *standing, result, reason, len(game.moves), how
            ),
        )
        score = {"1-0": 1, "0-1": 0}.get(result, 0.5)
        ratings[white] += elo.change(*standing[:2], elo.k_factor(played[white]), score)
        ratings[black] += elo.change(*standing[1::-1], elo.k_factor(played[black]), 1 - score)
        played.update((white, black))


def thrown_games(engine, league):
    dated = list(records(engine, league))
    resigned = [g for _, g in dated if g.reason == "resignation" and g.moves > boosting.SHORT_MOVES]
    print("Longer games that were resigned:", Counter(str(game.thrown) for game in resigned))
    for days in (30, 366):
        named = set()
        for end in {day for day, _ in dated}:
            period = (game for day, game in dated if end - timedelta(days) < day <= end)
            named.update(player for found in boosting.find(period) for player in found.players)
        print(f"Players whom any boosting report of {days} days names: {sorted(named)}")
    rng, long_ones = Random(1), [game for game in league if len(game.moves) > 60]

    def given_up():
        """A real game's first 15 to 30 moves, after which a random side resigns."""
        plies, result = rng.randint(30, 60), rng.choice(("1-0", "0-1"))
        how = thrown(
            judged(engine, rng.choice(long_ones))[: plies - analysis.OPENING_PLIES], result, plies
        )
        return boosting.Record("", 1, 2, 1200, 1200, 50, 50, "1-0", "resignation", plies, how)

    rings = [[given_up() for _ in range(rng.randint(4, 15))] for _ in range(SAMPLES)]
    print("Such games:", Counter(str(game.thrown) for ring in rings for game in ring))
    found = sum(
        any(2 * len(each.games) >= len(ring) for each in boosting.find(ring)) for ring in rings
    )
    print(f"Partners who give up 4 to 15 games after move 15, found: {found / SAMPLES:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default=STOCKFISH)
    parser.add_argument("--games", type=int, help="Only the league's first games.")
    parser.add_argument("--full-time", type=Path, nargs="+", default=[])
    parser.add_argument("--half-time", type=Path)
    asked = parser.parse_args()
    league = games_in(DATA / "games" / "league_rapid.pgn", asked.games)
    with analysis.start_engine(asked.engine) as stockfish:
        engine_use(stockfish, league, asked)
        thrown_games(stockfish, league)
