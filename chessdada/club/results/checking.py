"""Turns results as they were written into games between members, or says what is in the way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial
from typing import TypeVar

import chess
from django.db.models import QuerySet
from django.utils import timezone

from chessdada.club.erased_names import ErasedIndex
from chessdada.club.faults import BadLines
from chessdada.club.results import scores
from chessdada.club.results.names import Listed, NameIndex
from chessdada.club.results.written import Written
from chessdada.files import dates
from chessdada.files.sheets import quoted
from chessdada.players import authority, full_names
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web import days
from chessdada.web.viewer import Viewer
from games import recording
from games.recording import PlayedGame

Value = TypeVar("Value")

MAX_SUGGESTED = 30  # Finding the nearest members is slow, so later names go without.


@dataclass(frozen=True)
class Unknown:
    """A name that is not exactly one member's."""

    line: int  # where it first stands
    name: str
    cause: str
    nearest: list[Listed]

    def __str__(self) -> str:
        others = " or ".join(map(str, self.nearest))
        return f"{self.cause} Do you mean {others}?" if others else self.cause


@dataclass
class Checked:
    label: str  # "Line", or what else the numbers of the games count
    games: list[PlayedGame] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on what is left out
    faults: list[tuple[int, Refusal]] = field(default_factory=list)
    unknown: dict[str, Unknown] = field(default_factory=dict)
    date_in_doubt: tuple[str, date, date] | None = None  # with its day first, and its month first
    is_forbidden: bool = False
    bad_lines: list[int] = field(default_factory=list)  # with a fault, or with an unknown name

    @property
    def is_ready(self) -> bool:
        return not (self.faults or self.unknown or self.date_in_doubt)

    def sentences(self) -> list[str]:
        """Return the faults, without the questions that a page can ask."""
        return [f"{self.label} {line}: {refusal.message}" for line, refusal in self.faults]

    def raise_any_faults(self) -> None:
        faults = self.sentences()
        faults += [f"{self.label} {each.line}: {each}" for each in self.unknown.values()]
        if self.date_in_doubt:
            cell, *readings = self.date_in_doubt
            both = " or ".join(f"{day.day} {day:%B}" for day in readings)
            faults.append(f"The date {quoted(cell)} could be {both}. Give --dates dmy or mdy.")
        if faults:
            raise BadLines(faults, Code.FORBIDDEN if self.is_forbidden else Code.BAD_MESSAGE)


def playable(viewer: Viewer) -> QuerySet[Player]:
    """Return those whose games an organiser may record."""
    return authority.members(viewer).filter(is_active=True, bot=False)


def check(
    written: Sequence[Written],
    viewer: Viewer,
    order: dates.Order | None = None,
    picks: Mapping[str, str] | None = None,
    label: str = "Line",
) -> Checked:
    """Check every game. `picks` says whom the organiser means by names that were unknown."""
    checked = Checked(label)
    games = [game for game in written if not _is_left_out(game, checked)]
    order = order or dates.order_of(game.date for game in games)
    if order is None:
        checked.date_in_doubt = dates.in_doubt(game.date for game in games)
    checker = _Checker(checked, viewer, order, picks or {})
    checked.games = [played for game in games if (played := checker.game(game))]
    return checked


def _is_left_out(game: Written, checked: Checked) -> bool:
    """Note a forfeit or a bye, and say whether this is one."""
    names = (game.white.lower(), game.black.lower())
    has_one_score = game.result in ("1", "0", "+", "½", "1/2", "0.5", "0,5")
    is_bye = any(name in scores.BYES for name in names) or (not all(names) and has_one_score)
    if is_bye or scores.is_forfeit(game.result):
        note = "A forfeit or a bye is no game, so it is left out."
        checked.notes.append(f"{checked.label} {game.line}: {note}")
        return True
    return False


class _Checker:
    def __init__(
        self, checked: Checked, viewer: Viewer, order: dates.Order | None, picks: Mapping[str, str]
    ) -> None:
        self._checked, self._viewer, self._order, self._picks = checked, viewer, order, picks
        self._index = NameIndex(playable(viewer))
        self._erased = ErasedIndex()
        self._find = cache(self._index.find)
        self._may_record = cache(partial(authority.may_record, viewer))
        self._today = timezone.localdate()

    def game(self, game: Written) -> PlayedGame | None:
        """Return the game, or else note why it cannot be rated."""
        checked, faults = self._checked, len(self._checked.faults)

        def attempt(read: Callable[..., Value], *cells: object) -> Value | None:
            try:
                return read(*cells)
            except Refusal as refusal:
                checked.faults.append((game.line, refusal))
                return None

        result = attempt(scores.read, game.result)
        if result is None and len(checked.faults) == faults:
            checked.notes.append(
                f"{checked.label} {game.line}: It has no result, so it is left out."
            )
            return None
        if any(map(self._is_erased, (game.white, game.black))):
            note = "A player’s account was erased, so it is left out."
            checked.notes.append(f"{checked.label} {game.line}: {note}")
            return None
        day = attempt(self._day, game.date)
        white = attempt(self._player, game.white, "White", game.line)
        black = attempt(self._player, game.black, "Black", game.line)
        event = attempt(_text, game.event, "event", recording.MAX_EVENT)
        round = attempt(_text, game.round, "round", recording.MAX_ROUND)
        if white and black:
            attempt(self._check_pair, white, black)
        if len(checked.faults) > faults or not (white and black):
            checked.bad_lines.append(game.line)
            return None
        if not (result and day):
            return None
        moves, fen = tuple(game.moves.split()), game.fen or chess.STARTING_FEN
        return PlayedGame(
            *(white.id, black.id, result, day, event or "", round or "", moves, fen),
            line=game.line,
            erased_whites=frozenset(self._erased.find(game.white, white.name, white.full_name)),
            erased_blacks=frozenset(self._erased.find(game.black, black.name, black.full_name)),
        )

    def _is_erased(self, cell: str) -> bool:
        """Say whether a name was an erased player's, and is no member's now."""
        name = _name_in(cell)
        return bool(self._erased.find(name)) and not self._find(self._picks.get(name) or name)

    def _day(self, cell: str) -> date | None:
        day = dates.read(cell, self._order or "dmy")
        if self._order is None:
            return None
        if day > self._today:
            raise BadMessage(f"The date {quoted(cell)} is in the future.")
        if day < days.EARLIEST:
            raise BadMessage(f"The date {quoted(cell)} is before {days.EARLIEST.year}.")
        return day

    def _player(self, cell: str, side: str, line: int) -> Listed | None:
        if not cell:
            raise BadMessage(f"{side}’s name is missing.")
        name = _name_in(cell)
        found = self._find(self._picks.get(name) or name)
        if len(found) == 1:
            return found[0]
        if name not in self._checked.unknown:
            self._checked.unknown[name] = self._unknown(name, line, found)
        return None

    def _unknown(self, name: str, line: int, found: list[Listed]) -> Unknown:
        if found:
            return Unknown(line, name, f"Several members are called {quoted(name)}.", found[:10])
        is_early = len(self._checked.unknown) < MAX_SUGGESTED
        holder = Player.objects.named(name).first() if is_early else None
        if holder and (holder.guest or holder.bot or not holder.is_active):
            cause = f"{holder} is a guest, a bot or a closed account."
        elif holder:
            cause, self._checked.is_forbidden = f"{holder} is in none of your groups.", True
        else:
            among = "" if self._viewer.organises_site else " of your groups"
            cause = f"No member{among} is called {quoted(name)}."
        return Unknown(line, name, cause, self._index.nearest(name) if is_early else [])

    def _check_pair(self, white: Listed, black: Listed) -> None:
        if white == black:
            raise BadMessage(f"{white} cannot play both sides.")
        if not self._may_record(white.id, black.id):
            self._checked.is_forbidden = True
            raise Refusal(Code.FORBIDDEN, f"{white} and {black} share no group of yours.")


def _name_in(cell: str) -> str:
    return " ".join(cell[:200].split())


def _text(cell: str, what: str, most: int) -> str:
    if len(cell) > 2 * most or len(" ".join(cell.split())) > most:
        raise BadMessage(f"The {what} {quoted(cell)} is longer than {most} characters.")
    return full_names.checked(cell, what, what)
