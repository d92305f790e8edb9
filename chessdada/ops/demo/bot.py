"""Gives the demo's club a bot, which members play now and then in unrated games."""

from chessdada.ops.demo.club import BLITZ, RAPID, Club
from chessdada.ops.demo.members import Member

BOT = Member("TinTurtle", 1500)
# Each key is how many days ago the game was played.
OPPONENTS = {
    27: "KnightNewt",
    20: "TempoTapir",
    14: "PawnPuffin",
    10: "EnPassantEel",
    7: "LuftLlama",
    1: "RookieRobin",
}


def play(club: Club, opponent: str) -> None:
    """Play one game between the bot and a member. The bot's account is made for its first."""
    if BOT.name not in club.players:
        club.admit_bot(BOT.name)
    (member,) = (each for each in club.regulars if each.name == opponent)
    white, black = club.rng.sample([BOT, member], 2)
    club.play(white, black, club.rng.choice((BLITZ, RAPID)), rated=False)
