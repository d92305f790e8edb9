"""Saying a line, deleting one, and reading the latest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from chessdada.db.text import storable
from chessdada.live.feed.changes import publish
from chessdada.players import schemas
from chessdada.players.models import Club, Player
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.viewer import Viewer
from games.models import Game
from lobby.chat.messages import ChatSaid
from lobby.models import Line, Mute, Room
from lobby.topics import LINE

MAX_CHARACTERS = 300
MAX_LINES, WINDOW_MS = 5, 10_000
LINES_OF_HISTORY = 50
PHRASES = (
    *("Hello", "Good luck", "Have fun", "Nice move", "Oops", "Well played", "Good game"),
    *("Thank you", "Who wants to play?", "Play again?", "Yes, please", "No, thanks", "Goodbye"),
)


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


class Switches(NamedTuple):
    """What the admins allow in a room's chat, and in that of its games."""

    chat_open: bool
    guest_chat: bool
    phrases: tuple[str, ...] | None  # all that may be said, or None if any words may be

    @classmethod
    def of(cls, club: Club, room: Room | None) -> "Switches":
        """Combine the club's switches with a room's, unless that room has been deleted."""
        return cls(
            club.chat and (room is None or room.chat),
            club.guest_chat and club.shows_strangers_chat,
            PHRASES if club.phrases_only else None,
        )

    def shown_to(self, viewer: Viewer) -> "Switches":
        """Return the switches with the chat closed, if the site keeps it from this viewer."""
        return self._replace(chat_open=self.chat_open and viewer.sight.chat)


def switches(room: str) -> Switches:
    return Switches.of(Club.current(), Room.objects.filter(slug=room).first())


@transaction.atomic
def say(speech: Speech, now: int) -> None:
    player, room, game, text = speech.player, speech.room, speech.game, checked(speech.text)
    if not text:
        raise BadMessage("There is nothing to say.", "text")
    speaker = Player.objects.lock(player)[player]
    allowed = switches(room)
    if not allowed.chat_open:
        raise Refusal(Code.FORBIDDEN, "Chat is turned off here.")
    if speaker.is_stranger and not allowed.guest_chat:
        raise Refusal(Code.FORBIDDEN, "Only members can chat here.")
    if allowed.phrases:
        text = _phrase(text, allowed.phrases)
    if (mute := Mute.objects.filter(player=player).first()) and mute.holds:
        raise Refusal(Code.MUTED, f"You are muted {mute}.")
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
    line = Line.objects.create(
        player=speaker,
        room=room,
        game=game,
        text=text,
        aside=speech.aside,
        at=speech.at,
        said_at=now,
        changed_at=now,
    )
    publish(LINE(line.id))


def _phrase(text: str, phrases: Sequence[str]) -> str:
    """Return the phrase that was typed, as the site spells it, or refuse any other words."""
    for phrase in phrases:
        if phrase.casefold() == text.casefold():
            return phrase
    raise Refusal(Code.FORBIDDEN, "Only the ready-made phrases can be said here.", "text")


def checked(text: str) -> str:
    """Return a line or a report without its outer spaces, or refuse it."""
    if len(text) > MAX_CHARACTERS:
        raise BadMessage(f"Use at most {MAX_CHARACTERS} characters.", "text")
    if not storable(text):
        raise BadMessage("That holds a character that is not text.", "text")
    return text.strip()


@transaction.atomic
def delete(lines: QuerySet[Line], now: int) -> int:
    """Take lines off every page, and return how many that was."""
    shown = lines.filter(deleted=False)
    publish(*map(LINE, shown.values_list("id", flat=True)))
    return shown.update(deleted=True, changed_at=now)


def seen_by(viewer: Viewer) -> QuerySet[Line]:
    """Return the lines of the rooms and games that a viewer may see."""
    if not viewer.sight.chat:
        return Line.objects.none()
    in_a_room = Q(game=None, room__in=Room.objects.seen_by(viewer).values("slug"))
    in_a_game = Exists(Game.objects.seen_by(viewer).filter(id=OuterRef("game")))
    return Line.objects.filter(in_a_room | in_a_game)


def with_speakers() -> QuerySet[Line]:
    """Return all lines, each with what `said` and a `ChatFilter` need."""
    lines = Line.objects.select_related("player", "game")
    return lines.defer("game__final", *schemas.unshown("player"))


def recent(room: str, game: str | None, heard: Q) -> list[Line]:
    """Return the latest `heard` lines of a game, or without a game of the room, oldest first."""
    lines = with_speakers().filter(**({"game": game} if game else {"game": None, "room": room}))
    latest = lines.filter(heard, deleted=False).order_by("-id")[:LINES_OF_HISTORY]
    return still_allowed(latest)[::-1]


def still_allowed(lines: Iterable[Line]) -> list[Line]:
    """Leave out what was said before the site closed to strangers, or to all but its phrases."""
    club = Club.current()
    return [
        line
        for line in lines
        if (club.shows_strangers_chat or not line.player.is_stranger)
        and (line.text in PHRASES or not club.phrases_only)
    ]


def said(line: Line) -> ChatSaid:
    room = None if line.game_id else line.room
    return ChatSaid(
        line.id, schemas.player(line.player), line.text, line.at, room, line.game_id, line.aside
    )
