"""Plays whole games in which one side uses an engine, against a weakened Stockfish.

python -m tests.fair_play.planting ENGINE:nodes=5000 ENGINE:depth=10 --games 150 > planted.pgn
python -m tests.fair_play.planting ENGINE:nodes=30000 --games 6 --demo
"""

import argparse
from contextlib import ExitStack
from random import Random

import chess
import chess.pgn
import msgspec
from chess.engine import INFO_SCORE, Limit, SimpleEngine

from chessdada.fair_play import analysis
from tests.fair_play.league import STOCKFISH, games_in
from tests.harness.data import DATA
from tests.harness.served import ROOT

CHEAT = "Engine user"
MAX_PLIES, DECIDED, PLIES_TO_RESIGN = 150, 650, 3


def play(engine, limit, opponent, rng, opening=(), share=1.0):
    """The cheat takes `share` of their moves from the engine, and the rest as the opponent does."""
    board, color, game, decided_for = chess.Board(), rng.random() < 0.5, object(), 0
    for move in opening:
        board.push(move)
    skill = rng.choice([5, 8, 11, 14, 20])
    weak = Limit(nodes=rng.choice([200, 600]) if skill == 20 else 2500)
    while board.ply() < MAX_PLIES and decided_for < PLIES_TO_RESIGN:
        if board.is_game_over() or board.is_repetition():
            break
        if board.turn == color and rng.random() < share:
            found = engine.play(board, limit, game=game, info=INFO_SCORE)
        else:
            options = {"Skill Level": skill}
            found = opponent.play(board, weak, game=game, info=INFO_SCORE, options=options)
        score = found.info["score"].white().score(mate_score=analysis.MATE)
        decided_for = decided_for + 1 if abs(score) > DECIDED else 0
        board.push(found.move)
    record = chess.pgn.Game.from_board(board)
    record.headers["White" if color else "Black"] = CHEAT
    if record.headers["Result"] == "*":
        is_won = decided_for == PLIES_TO_RESIGN
        record.headers["Result"] = ("1-0" if score > 0 else "0-1") if is_won else "1/2-1/2"
    return record


def write_for_the_demo(games):
    """Each game that the cheat won goes on a line, with Stockfish's analysis."""
    with analysis.start_engine(STOCKFISH) as stockfish:
        lines = [
            msgspec.json.encode(
                (color, moves, analysis.analyse(stockfish, analysis.Question("", moves)))
            )
            for game in games
            for color, wins in (("white", "1-0"), ("black", "0-1"))
            if (game.headers[color.title()], game.headers["Result"]) == (CHEAT, wins)
            for moves in [[move.uci() for move in game.mainline_moves()]]
        ]
    (ROOT / "chessdada/ops/demo/engine_games.jsonl").write_bytes(b"\n".join(lines) + b"\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="+", metavar="ENGINE:LIMIT=N")
    parser.add_argument("--games", type=int, default=150)
    parser.add_argument("--share", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--demo", action="store_true", help="Write the demo's games instead.")
    asked = parser.parse_args()
    rng, cheats, games = Random(asked.seed), [], []
    # The demo's games are published, so they take no opening from the league.
    league = [] if asked.demo else games_in(DATA / "games" / "league_rapid.pgn", 600)
    openings = [game.moves for game in league if len(game.moves) > 30] or [[]]
    with ExitStack() as stack:
        opponent = stack.enter_context(SimpleEngine.popen_uci(STOCKFISH))
        for path, _, limit in (each.rpartition(":") for each in asked.engines):
            name, _, value = limit.partition("=")
            cheats.append(
                (stack.enter_context(SimpleEngine.popen_uci(path)), Limit(**{name: int(value)}))
            )
        for number in range(asked.games):
            opening = map(chess.Move.from_uci, rng.choice(openings)[: rng.choice([12, 14, 16])])
            games.append(play(*cheats[number % len(cheats)], opponent, rng, opening, asked.share))
    if asked.demo:
        write_for_the_demo(games)
    else:
        print(*games, sep="\n\n")


if __name__ == "__main__":
    main()
