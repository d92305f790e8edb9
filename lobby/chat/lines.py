"""Saying a line, deleting one, and who may hear which."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from chessdada.db.prepared import Prepared, PreparedList
from chessdada.db.text import storable
from chessdada.players import schemas
from chessdada.players.models import Club, Player
from chessdada.refusal import BadMessage, Code, Refusal
from games.models import Game
from lobby.chat.messages import ChatSaid
from lobby.models import Line, Mute, Room, Seat
from lobby.moderation import blocks

MAX_CHARACTERS = 300
MAX_LINES, WINDOW_MS = 5, 10_000
LINES_OF_HISTORY = 50


@dataclass(frozen=True)
class Speech:
    """A line that a player wants to say, in a game if it has one, or else in the room."""

    player: int
    room: str
    game: Game | None
    text: str
    aside: bool = False
    may_be_a_retry: bool = False  # Then it is not said if it was their last line, just now.
    at: datetime = field(default_factory=timezone.now)


@dataclass(frozen=True)
class ChatFilter:
    """What decides which lines a listener gets. A visitor has no name."""

    name: str | None = None
    apart_from: Collection[str] = ()
    playing: str | None = None
    opponent: str | None = None

    def hears(self, line: ChatSaid) -> bool:
        if line.player.name in self.apart_from:
            return False
        if self.playing is None or line.player.name == self.name:
            return True
        # Anything else that reached a player in a live game could be advice.
        return line.game == self.playing and line.player.name == self.opponent and not line.aside


ANYONE = ChatFilter()


def ear_of(player: int | None) -> ChatFilter:
    return ANYONE if player is None else ears([player], only_theirs=True).get(player, ANYONE)


def ears(players: Collection[int], *, only_theirs: bool = False) -> dict[int, ChatFilter]:
    """The ears that are not `ANYONE`'s, as far as it bears on lines from or to these players."""
    apart = {player: set(others.values()) for player, others in blocks.apart(players).items()}
    found = {player: ChatFilter(apart_from=names) for player, names in apart.items()}
    for player, name, game, *names in _their_seats(players) if only_theirs else _seats():
        found[player] = ChatFilter(name, apart.get(player, ()), game, names[names[0] == name])
    return found


def is_open(room: str) -> bool:
    return Club.current().chat and not _silent_rooms(room)


@transaction.atomic
def say(speech: Speech, now: int) -> None:
    player, room, game, text = speech.player, speech.room, speech.game, checked(speech.text)
    if not text:
        raise BadMessage("There is nothing to say.", "text")
    speaker = Player.objects.lock(player)[player]
    if not is_open(room):
        raise Refusal(Code.FORBIDDEN, "Chat is turned off here.")
    if speaker.guest and not Club.current().guest_chat:
        raise Refusal(Code.FORBIDDEN, "Only registered players can chat here.")
    if (mute := Mute.objects.filter(player=player).first()) and mute.holds:
        raise Refusal(Code.MUTED, f"An admin has muted you, {mute}.")
    latest = speaker.lines.order_by("-id")[:MAX_LINES]
    if any((line.at, line.text) == (speech.at, text) for line in latest):
        return  # This job is being run again, because its commit's answer was lost.
    lately = [
        (line.game_id, line.text, line.aside)
        for line in latest
        if 0 <= now - line.said_at < WINDOW_MS
    ]
    if speech.may_be_a_retry and lately[:1] == [(game and game.id, text, speech.aside)]:
        return
    if settings.RATE_LIMITS and len(lately) == MAX_LINES:
        raise Refusal(Code.RATE_LIMITED, f"You may say {MAX_LINES} lines in 10 seconds.")
    Line.objects.create(
        player=speaker,
        room=room,
        game=game,
        text=text,
        aside=speech.aside,
        at=speech.at,
        said_at=now,
        changed_at=now,
    )


def checked(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise BadMessage(f"Use at most {MAX_CHARACTERS} characters.", "text")
    if not storable(text):
        raise BadMessage("That holds a character that is not text.", "text")
    return text.strip()


def delete(lines: QuerySet[Line], now: int) -> int:
    """Take lines off every page, and return how many that was."""
    return lines.filter(deleted=False).update(deleted=True, changed_at=now)


def recent(room: str, game: str | None) -> list[ChatSaid]:
    return [said(line) for line in reversed(_in_game(game) if game else _in_room(room))]


def said(line: Line) -> ChatSaid:
    room = None if line.game_id else line.room
    return ChatSaid(
        line.id, schemas.player(line.player), line.text, line.at, room, line.game_id, line.aside
    )


@PreparedList
def _seats() -> QuerySet[Seat, Any]:
    names = ("table__host__username", "table__opponent__username")
    return Seat.objects.exclude(table__game=None).values_list(
        "player", "player__username", "table", *names
    )


@Prepared
def _their_seats(players: Collection[int]) -> QuerySet[Seat, Any]:
    return _seats.build().filter(player__in=players)


@Prepared
def _silent_rooms(slug: str) -> QuerySet[Room]:
    return Room.objects.filter(slug=slug, chat=False)


@PreparedList
def _in_room(room: str) -> QuerySet[Line]:
    return _latest(Line.objects.filter(game=None, room=room))


@PreparedList
def _in_game(game: str) -> QuerySet[Line]:
    return _latest(Line.objects.filter(game=game))


def _latest(lines: QuerySet[Line]) -> QuerySet[Line]:
    return lines.filter(deleted=False).select_related("player").order_by("-id")[:LINES_OF_HISTORY]
