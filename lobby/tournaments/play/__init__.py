"""The ways in which a tournament's games can be played. Each has one module here."""

from typing import Literal, TypeAlias

from lobby.tournaments.models import Tournament
from lobby.tournaments.play.arranged import Arranged
from lobby.tournaments.play.base import Way
from lobby.tournaments.play.board import OnBoards
from lobby.tournaments.play.daily import Daily
from lobby.tournaments.play.live import Live

WAYS: dict[str, type[Way]] = {way.key: way for way in (Live, Arranged, Daily, OnBoards)}
WayKey: TypeAlias = Literal[*WAYS]  # type: ignore[valid-type]


def of(tournament: Tournament) -> Way:
    return WAYS[tournament.play](tournament)
