"""Saying a line, deleting one, and reading the latest."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from chessdada.db.text import storable
from chessdada.live.feed.changes import publish
from chessdada.players import schemas
from chessdada.players.models import Club, Player
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import Text, gettext, gettext_lazy, in_english
from games.models import Game
from lobby.chat.messages import ChatSaid
from lobby.models import Line, Mute, Room
from lobby.topics import LINE

MAX_CHARACTERS = 300
MAX_LINES, WINDOW_MS = 5, 10_000
LINES_OF_HISTORY = 50
# A line stores a phrase in English, and each reader gets it in their own language.
PHRASES = (
    gettext_lazy("Hello"),
    gettext_lazy("Good luck"),
    gettext_lazy("Have fun"),
    gettext_lazy("Nice move"),
    gettext_lazy("Oops"),
    gettext_lazy("Well played"),
    gettext_lazy("Good game"),
    gettext_lazy("Thank you"),
    gettext_lazy("Who wants to play?"),
    gettext_lazy("Play again?"),
    gettext_lazy("Yes, please"),
    gettext_lazy("No, thanks"),
    gettext_lazy("Goodbye"),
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
    phrases: tuple[Text, ...] | None  # all that may be said, or None if any words may be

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
        raise BadMessage(gettext("There is nothing to say."), "text")
    speaker = Player.objects.lock(player)[player]
    allowed = switches(room)
    if not allowed.chat_open:
        raise Refusal(Code.FORBIDDEN, gettext("Chat is turned off here."))
    if speaker.is_stranger and not allowed.guest_chat:
        raise Refusal(Code.FORBIDDEN, gettext("Only members can chat here."))
    if allowed.phrases:
        text = _phrase(text)
    if (mute := Mute.objects.filter(player=player).first()) and mute.holds:
        raise Refusal(Code.MUTED, mute.for_its_player)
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
        raise Refusal(
            Code.RATE_LIMITED,
            gettext(
                "You can send at most %(max_lines)s messages in 10 seconds.", max_lines=MAX_LINES
            ),
        )
    line = Line.objects.create(
        player=speaker,
        room=room,
        game=game,
        text=text,
        is_a_phrase=bool(allowed.phrases),
        aside=speech.aside,
        at=speech.at,
        said_at=now,
        changed_at=now,
    )
    publish(LINE(line.id))


@cache
def _english_phrases() -> dict[str, str]:
    """Return each phrase's English, by its words in any language and in small letters."""
    found: dict[str, str] = {}
    for language, _ in reversed(settings.LANGUAGES):
        with translation.override(language):
            found |= {phrase.casefold(): in_english(str(phrase)) for phrase in PHRASES}
    return found


def _phrase(text: str) -> str:
    """Return the English of the phrase that was chosen, or refuse any other words."""
    if phrase := _english_phrases().get(text.casefold()):
        return phrase
    raise Refusal(Code.FORBIDDEN, gettext("Only the ready-made phrases can be said here."), "text")


def checked(text: str) -> str:
    """Return a line or a report without its outer spaces, or refuse it."""
    if len(text) > MAX_CHARACTERS:
        raise BadMessage(
            gettext("Use at most %(max_characters)s characters.", max_characters=MAX_CHARACTERS),
            "text",
        )
    if not storable(text):
        raise BadMessage(gettext("This contains a character that cannot be used."), "text")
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
        and (line.text in _english_phrases().values() or not club.phrases_only)
    ]


def said(line: Line) -> ChatSaid:
    room = None if line.game_id else line.room
    return ChatSaid(
        line.id, schemas.player(line.player), line.words, line.at, room, line.game_id, line.aside
    )
