"""Rates games from real boards. A batch's preview and its effect come from the same steps."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import cast

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from chessdada.db import pacing
from chessdada.live.feed import changes
from chessdada.players.models import Player
from chessdada.refusal import BadMessage
from chessdada.web import previews
from chessdada.words import gettext
from games import recording, schemas
from games.models import Game
from games.movetext import Moves
from games.recording import PlayedGame
from games.rules.terms import Result
from ratings import ledger, news
from ratings.corrections import CONSOLE, Grounds, Void
from ratings.ledger import Draft
from ratings.models import Entry, Kind

logger = logging.getLogger(__name__)

REPLACED = "Corrected by an imported file"

Identity = tuple[date, int, int, str, str, str]  # the day, the players, result, event and round


@dataclass
class Outcome:
    """What a batch, or a part of one, does."""

    added: list[tuple[PlayedGame, Game]] = field(default_factory=list)
    skipped: list[PlayedGame] = field(default_factory=list)  # These were recorded before.
    entries: list[Entry] = field(default_factory=list)  # White's and Black's, for each game
    voids: list[Entry] = field(default_factory=list)  # of the games that a preview's replace

    @property
    def all_entries(self) -> list[Entry]:
        return [*self.voids, *self.entries]

    @property
    def size(self) -> int:
        return len(self.added) + len(self.skipped)

    @property
    def shown(self) -> object:
        """What a confirmation is tied to. The counts of games tell a repeat from the first time."""
        return [
            (_identity_of(played), game.white_rating, game.black_rating, game.white_games)
            for played, game in self.added
        ]


@dataclass
class Change:
    """What a batch does to one player's rating."""

    player: Player
    before: int
    after: int = 0
    games: int = 0

    @property
    def points(self) -> int:
        return self.after - self.before


def net_changes(entries: Iterable[Entry]) -> list[Change]:
    """Return what some entries do to each of their players."""
    found: dict[int, Change] = {}
    for entry in entries:
        change = found.setdefault(entry.player_id, Change(entry.player, entry.before))
        change.after, change.games = entry.after, change.games + (entry.kind == Kind.GAME)
    return list(found.values())


class Batch:
    """Games to be rated in order of date, and then in the order given.

    A game that is known already is skipped, also if it has been voided. The second of two equal
    games is known only if two such games are.
    """

    def __init__(self, games: Iterable[PlayedGame], replaced: Sequence[str] = ()) -> None:
        """`replaced` has the ids of recorded games that these correct. They are voided first."""
        self._void = Void(*replaced)
        seen: Counter[Identity] = Counter()
        self._games: list[tuple[PlayedGame, int]] = []  # each with the number of its like so far
        for played in sorted(games, key=lambda played: played.played_on):
            seen[key := _identity_of(played)] += 1
            self._games.append((played, seen[key]))

    def __len__(self) -> int:
        return len(self._games)

    def preview(self) -> Outcome:
        """Return what `apply` would do just now. It writes and locks nothing."""
        draft = Draft(Player.objects.in_bulk({*_players(self._games), *self._void.players()}))
        self._void.fill(draft)
        voids = list(draft.entries)
        outcome = _go_through(
            self._games, draft.players, lambda game: ledger.draft_game(draft, game)
        )
        return replace(outcome, entries=draft.entries[len(voids) :], voids=voids)

    def apply(
        self, by: int | None, previewed: str | None = None, at: datetime | None = None
    ) -> Iterator[Outcome]:
        """Record the games for the organiser with the id `by`, and yield each part's outcome.

        Given a preview's fingerprint, a batch of one transaction refuses to do anything else.
        """
        pace, added = pacing.Pace(), 0
        for number, part in enumerate(pacing.parts(self._games, Game.objects.live().exists)):
            with pace.transaction(), changes.as_one():
                if number == 0 and self._void.games:
                    Player.objects.lock(*_players(part), *self._void.players())
                    name = Player.objects.get(id=by).username if by else CONSOLE
                    self._void.apply(Grounds(name, REPLACED))
                players = Player.objects.lock(*_players(part))
                outcome = _go_through(part, players, recording.store, by, at)
                if outcome.added and len(part) == len(self):
                    previews.check(previewed, outcome.shown)
                outcome.entries = _tell_the_players([game for _, game in outcome.added])
            added += len(outcome.added)
            yield outcome
        if added:
            logger.info("Results from real boards were recorded: %d.", added)


def identity(day: date, white: int, black: int, result: str, event: str, round: str) -> Identity:
    """Return the particulars by which a recorded game is known."""
    return day, white, black, result, event.casefold(), round.casefold()


def _identity_of(game: PlayedGame) -> Identity:
    return identity(game.played_on, game.white, game.black, game.result, game.event, game.round)


def identities_of(game: PlayedGame) -> Iterator[Identity]:
    """Yield every identity under which a game may have been recorded."""
    for white in (game.white, *game.erased_whites):
        for black in (game.black, *game.erased_blacks):
            yield identity(game.played_on, white, black, game.result, game.event, game.round)


def _players(games: Sequence[tuple[PlayedGame, int]]) -> set[int]:
    return {player for played, _ in games for player in (played.white, played.black)}


def _known(games: Sequence[tuple[PlayedGame, int]]) -> Counter[Identity]:
    """Count the recorded games that could be among these, which are in order of date."""
    if not games:
        return Counter()
    days = (games[0][0].played_on, games[-1][0].played_on)
    whites = {white for played, _ in games for white in (played.white, *played.erased_whites)}
    found = Game.objects.filter(played_on__range=days, white__in=whites).values_list(
        "played_on", "white", "black", "result", "event", "round"
    )
    return Counter(identity(*cast(Identity, row)) for row in found)


def _go_through(
    games: Sequence[tuple[PlayedGame, int]],
    players: dict[int, Player],
    rate: Callable[[Game], None],
    by: int | None = None,
    at: datetime | None = None,
) -> Outcome:
    """Give each new game to `rate`, which changes `players` for the games after it."""
    outcome, known, at = Outcome(), _known(games), at or timezone.now()
    for played, number in games:
        if number <= sum(known[each] for each in identities_of(played)) and not played.again:
            outcome.skipped.append(played)
            continue
        at += timedelta(microseconds=1)  # Lists of games go by this time.
        rate(game := recording.unsaved(played, players, by, at))
        outcome.added.append((played, game))
    return outcome


def _tell_the_players(games: list[Game]) -> list[Entry]:
    """Tell each entry's player of it, note when they played, and return the entries."""
    by_id = {game.id: game for game in games}
    entries = sorted(ledger.entries_for(list(by_id)), key=lambda entry: entry.id)
    for entry in entries:
        entry.game = game = by_id[cast(str, entry.game_id)]
        sides = (game.white, game.black)
        entry.player, entry.opponent = sides if entry.player_id == game.white_id else sides[::-1]
    news.tell_of(entries)
    for day in {game.played_on for game in games}:
        ids = {
            id for game in games if game.played_on == day for id in (game.white_id, game.black_id)
        }
        earlier = Q(played_on=None) | Q(played_on__lt=day)
        Player.objects.filter(earlier, id__in=ids).update(played_on=day)
    return entries


class ResultCorrection:
    """Voids a recorded game and records the right result, or none if there was no such game."""

    def __init__(self, game: Game, result: Result | None) -> None:
        if game.played_on is None:
            raise BadMessage(
                gettext("Only a game from a real board can have its result corrected.")
            )
        if game.voided:
            raise BadMessage(gettext("That result has been corrected or taken out already."))
        if result == game.result:
            raise BadMessage(gettext("That is the result which is recorded."), "result")
        right = result and PlayedGame(
            *(game.white_id, game.black_id, result, game.played_on, game.event, game.round),
            moves=Moves.of(schemas.ended_game(game).moves),
            again=True,
            group=game.group_id,
        )
        self._void, self._right = Void(game.id), [right] if right else []

    def preview(self) -> list[Entry]:
        return Batch(self._right, [game.id for game in self._void.games]).preview().all_entries

    def apply(self, grounds: Grounds, by: int | None, previewed: str | None = None) -> list[Entry]:
        """Write the correction and return its entries, of which a repeat has none."""
        with transaction.atomic():
            if entries := self._void.apply(grounds):
                entries += [each for part in Batch(self._right).apply(by) for each in part.entries]
                previews.check(previewed, shown(entries))
        return entries


def shown(entries: Iterable[Entry]) -> object:
    """Return what the confirmation of a `ResultCorrection` is tied to."""
    return [(entry.player_id, str(entry.kind), entry.score, entry.after) for entry in entries]
