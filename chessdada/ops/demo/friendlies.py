"""Stages the demo's friendly side: a bot's games, a takeback, odds, and chat with a report."""

import chess

from chessdada.ops.demo import lines
from chessdada.ops.demo.club import BLITZ, RAPID, Club
from chessdada.ops.demo.members import Member
from chessdada.players.groups import visibility
from games.rules import commands
from games.rules.terms import Color, Reason
from lobby.chat.lines import Speech, say
from lobby.models import Line
from lobby.moderation import reports
from lobby.tables import api_clients

BOT = Member("TinTurtle", 1500)
# Each key is how many days ago the game was played.
BOT_OPPONENTS = {
    27: "KnightNewt",
    20: "TempoTapir",
    14: "PawnPuffin",
    10: "EnPassantEel",
    7: "LuftLlama",
    1: "RookieRobin",
}
WITHOUT_THE_QUEENS_KNIGHT = chess.STARTING_FEN.replace("RNBQKBNR", "R1BQKBNR")
LESSON = "e4 e5 Nf3 d6 Bc4 Bg4 h3 Bxf3 Qxf3 Nc6 Qxf7#"
CHAT = (
    ("BlitzBeetle", "Anyone who plays slower than 3+0 is a coward."),
    ("GambitGecko", "Who is coming to the arena? I have a new gambit to try."),
    ("PawnPuffin", "I am. Thanks for the lesson at odds, OutpostOwl!"),
)


def play_the_bot(club: Club, opponent: str) -> None:
    """Play an unrated game between the bot and a member. The first one makes its account."""
    if BOT.name not in club.players:
        api_clients.become_bot(club.new_player(BOT.name).id)
    (member,) = (each for each in club.regulars if each.name == opponent)
    white, black = club.rng.sample([BOT, member], 2)
    club.play(white, black, club.rng.choice((BLITZ, RAPID)), rated=False)


def stage(club: Club) -> None:
    _take_a_move_back(club)
    _play_at_odds(club)
    for name, text in CHAT:
        club.past.wait(90_000)
        say(Speech(club.players[name].id, "main", None, text, at=club.past.date), club.past.now())
    reporter = visibility.viewer(club.players["SleepySloth64"].id)
    reports.send(reporter, Line.objects.earliest("id").id, None, "This is not very friendly.")


def _take_a_move_back(club: Club) -> None:
    table = club.table("ForkFerret", "FileFinch", rated=False)
    line = lines.ending_in(Reason.CHECKMATE, club.rng)
    table.play(line[:12])
    table.do(commands.Takeback(Color.BLACK))
    table.do(commands.Takeback(Color.WHITE))
    table.play(line[11:])


def _play_at_odds(club: Club) -> None:
    table = club.table("OutpostOwl", "PawnPuffin", rated=False, fen=WITHOUT_THE_QUEENS_KNIGHT)
    board = chess.Board(WITHOUT_THE_QUEENS_KNIGHT)
    table.play(board.push_san(san).uci() for san in LESSON.split())
