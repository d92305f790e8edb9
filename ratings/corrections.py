"""Corrects ratings. A correction's preview and its entries come from the same draft."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from chessdada.db.text import storable
from chessdada.players.bands import FLOOR, MAX_TYPED
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web import previews
from chessdada.web.days import start_of
from chessdada.words import gettext
from games.models import Game, find_game
from games.queries import in_rated_games
from ratings import news, peak
from ratings.ledger import Draft
from ratings.models import Entry, Kind

logger = logging.getLogger(__name__)

CONSOLE = "console"
# Each is far above honest use, so anything higher is a typing mistake.
MAX_EARLIER_GAMES = 100_000
MAX_TEXT = 1000
MAX_VOIDED = 200  # Moves wait while a correction is written.


@dataclass(frozen=True)
class Grounds:
    """Who makes a correction, and why. Players see only the note."""

    admin: str
    reason: str
    note: str = ""
    at: datetime | None = field(default=None, kw_only=True)  # only for the demo's made-up past

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise BadMessage(gettext("A correction needs a reason."), "reason")
        for name, text in (("reason", self.reason), ("note", self.note)):
            if not storable(text):
                raise BadMessage(gettext("This contains a character that cannot be used."), name)
            if len(text) > MAX_TEXT:
                message = gettext(
                    "A reason or a note can have at most %(max_text)s characters.",
                    max_text=MAX_TEXT,
                )
                raise BadMessage(message, name)


class Correction(ABC):
    @abstractmethod
    def players(self) -> Collection[int]:
        """Return everyone whose rating it may change."""

    @abstractmethod
    def fill(self, draft: Draft) -> None: ...

    def preview(self) -> Draft:
        """Return what `apply` would write just now. This writes nothing and takes no lock."""
        draft = Draft(Player.objects.in_bulk(self.players()))
        self.fill(draft)
        return draft

    def apply(self, grounds: Grounds, previewed: str | None = None) -> list[Entry]:
        """Write the correction and return its entries, of which a repeat has none.

        Given a preview's `fingerprint`, it refuses to write anything else.
        """
        with transaction.atomic():
            draft = Draft(Player.objects.lock(*self.players()))
            self.fill(draft)
            if draft.entries:
                previews.check(previewed, _changes(draft))
            for entry in draft.entries:
                entry.admin, entry.reason, entry.note = grounds.admin, grounds.reason, grounds.note
                entry.at = grounds.at or entry.at
            draft.post()
            self.finish(draft)
        if draft.entries:
            # The log outlasts an erased account, so it names nobody. The ledger says who and why.
            first = draft.entries[0]
            logger.info(
                "Correction: %s (entries: %d, from %d).", first.kind, len(draft.entries), first.id
            )
        return draft.entries

    def finish(self, draft: Draft) -> None:
        """Write whatever goes with the entries."""
        news.tell_of(draft.entries)


def fingerprint(draft: Draft) -> str:
    return previews.fingerprint(_changes(draft))


def _changes(draft: Draft) -> list[tuple[int, str | None, int]]:
    return [(entry.player_id, entry.game_id, entry.change) for entry in draft.entries]


@dataclass(frozen=True)
class Adjustment(Correction):
    """Sets a rating."""

    player: Player
    rating: int

    def __post_init__(self) -> None:
        check_rating(self.rating)

    def players(self) -> Collection[int]:
        return [self.player.id]

    def fill(self, draft: Draft) -> None:
        if due := self.rating - draft.players[self.player.id].rating:
            draft.add(self.player.id, Kind.ADJUSTMENT, due)


def may_be_opened(player: int) -> bool:
    """Say whether a player has no rating history, and no rated game that is about to start one."""
    return not (Entry.objects.filter(player=player).exists() or in_rated_games(player))


@dataclass(frozen=True)
class Opening(Correction):
    """Brings a rating and a number of games from elsewhere, for a player with no entries."""

    player: Player
    rating: int
    games: int

    def __post_init__(self) -> None:
        check_rating(self.rating)
        if not 0 <= self.games <= MAX_EARLIER_GAMES:
            message = gettext(
                "Earlier games are from 0 to %(max_earlier_games)s, not %(games)s.",
                max_earlier_games=MAX_EARLIER_GAMES,
                games=self.games,
            )
            raise BadMessage(message, "games")

    def players(self) -> Collection[int]:
        return [self.player.id]

    def fill(self, draft: Draft) -> None:
        player = draft.players[self.player.id]
        if earliest := player.entries.order_by("id").first():
            opened_as = (earliest.kind, earliest.after, earliest.games)
            if opened_as == (Kind.OPENING, self.rating, self.games):
                return
            raise BadMessage(
                gettext("%(player)s has a rating history here already.", player=player)
            )
        player.earlier_games, player.peak = self.games, self.rating
        draft.add(player.id, Kind.OPENING, self.rating - player.rating)

    def finish(self, draft: Draft) -> None:
        """Tell nobody, since this is the first rating that the player sees."""


class Reversal(Correction):
    """A correction that takes points back, and so needs whole histories to work out peaks."""

    def __init__(self) -> None:
        self._histories: dict[int, list[peak.Step]] = {}

    def apply(self, grounds: Grounds, previewed: str | None = None) -> list[Entry]:
        self.preview()  # This reads the histories, so that moves need not wait for that.
        return super().apply(grounds, previewed)

    def history(self, draft: Draft, player: int) -> list[Entry | peak.Step]:
        """Return a player's entries, with the draft's. Each is read only once."""
        known = self._histories.setdefault(player, [])
        known += peak.steps(player, after=known[-1].id if known else 0)
        return [*known, *(entry for entry in draft.entries if entry.player_id == player)]


class Undo(Reversal):
    """Takes an adjustment out of a rating and a peak, unless it has been undone already.

    If a later adjustment has set the rating since, that rating stands, and only the peak changes.
    """

    def __init__(self, entry: int) -> None:
        super().__init__()
        adjustment = Entry.objects.filter(id=entry).select_related("player").first()
        if adjustment is None:
            raise Refusal(Code.NOT_FOUND, gettext("There is no such entry."))
        if adjustment.kind != Kind.ADJUSTMENT:
            raise BadMessage(
                gettext(
                    "Entry %(entry)s is not an adjustment, so it cannot be undone.", entry=entry
                )
            )
        self.adjustment = adjustment

    def players(self) -> Collection[int]:
        return [self.adjustment.player_id]

    def fill(self, draft: Draft) -> None:
        player = self.adjustment.player_id
        if self.adjustment.can_be_undone:
            surplus = peak.replay(self.history(draft, player), undoing=self.adjustment.id).surplus
            draft.add(player, Kind.UNDO, -surplus, undoes=self.adjustment)
            draft.players[player].peak = peak.replay(self.history(draft, player)).highest


class Void(Reversal):
    """Takes games out of the ratings and the counts. Those already void are passed over."""

    def __init__(self, *ids: str) -> None:
        super().__init__()
        if len(ids) > MAX_VOIDED:
            raise BadMessage(
                gettext("Void at most %(max_voided)s games at once.", max_voided=MAX_VOIDED)
            )
        self.games = [_rated_game(id) for id in dict.fromkeys(ids)]

    def players(self) -> Collection[int]:
        return {player for game in self.games for player in (game.white_id, game.black_id)}

    def fill(self, draft: Draft) -> None:
        entries = list(Entry.objects.filter(game__in=self.games).order_by("id"))
        written = {(entry.game_id, entry.player_id, entry.kind) for entry in entries}
        for rated in entries:
            game, player = rated.game_id, rated.player_id
            if rated.score is None or (game, player, Kind.VOID) in written:
                continue
            due = 0 if (game, player, Kind.REFUND) in written else -rated.change
            draft.count(player, rated.score, -1)
            draft.add(player, Kind.VOID, due, **_about_the_game(rated))
        for gainer in {entry.player_id for entry in entries if entry.change > 0}:
            draft.players[gainer].peak = peak.replay(self.history(draft, gainer)).highest

    def finish(self, draft: Draft) -> None:
        super().finish(draft)
        Game.objects.filter(id__in={entry.game_id for entry in draft.entries}).update(voided=True)


@dataclass(frozen=True)
class Refund(Correction):
    """Returns what opponents lost in games against one player, played on or after a day."""

    player: Player
    since: date

    def players(self) -> Collection[int]:
        return set(self._losses().values_list("player", flat=True))

    def fill(self, draft: Draft) -> None:
        # A game that has ended since the locks were asked for comes after this refund.
        for lost in self._losses().filter(player__in=draft.players).order_by("id"):
            draft.add(lost.player_id, Kind.REFUND, -lost.change, **_about_the_game(lost))

    def _losses(self) -> QuerySet[Entry]:
        returned = Entry.objects.filter(game=OuterRef("game"), player=OuterRef("player"))
        return Entry.objects.filter(
            ~Exists(returned.exclude(kind=Kind.GAME)),
            Q(game__played_on=None) | Q(game__played_on__gte=self.since),
            opponent=self.player,
            score__isnull=False,
            change__lt=0,
            at__gte=start_of(self.since),
        )


def check_rating(rating: int) -> None:
    if not FLOOR <= rating <= MAX_TYPED:
        message = gettext(
            "A rating is from %(floor)s to %(max_typed)s, not %(rating)s.",
            floor=FLOOR,
            max_typed=MAX_TYPED,
            rating=rating,
        )
        raise BadMessage(message, "rating")


def _about_the_game(rated: Entry) -> dict[str, object]:
    return {"game_id": rated.game_id, "room": rated.room, "opponent_id": rated.opponent_id}


def _rated_game(id: str) -> Game:
    game = find_game(id)
    if game.ended_at is None:
        raise BadMessage(gettext("Game %(id)s is still being played.", id=id))
    if game.aborted or not game.rated:
        raise BadMessage(gettext("Game %(id)s was not rated, so there is nothing to void.", id=id))
    return game
