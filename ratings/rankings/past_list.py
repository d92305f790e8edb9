"""Works out the rating list of an earlier day, by taking the later entries off today's ratings."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.db.models import Count, Q, QuerySet, Sum

from chessdada.db.engines import snapshot
from chessdada.players import schemas
from chessdada.players.bands import FLOOR, START
from chessdada.players.models import Player
from chessdada.refusal import BadMessage
from chessdada.web.days import site_date, start_of
from chessdada.web.paging import Page, Paging, page_of_sorted
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from games.models import Game
from ratings import elo, peak
from ratings.models import BY_PLAYER, Entry, Kind
from ratings.rankings import rating_list
from ratings.rankings.days_of_play import dated_from, played_from
from ratings.rankings.rating_list import Row


@dataclass
class Standing:
    """A player's rating and counts, under the names that a `Player` has for them."""

    rating: int
    wins: int
    draws: int
    losses: int
    earlier_games: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses + self.earlier_games

    def count(self, score: float | None, games: int) -> None:
        self.wins += games * (score == elo.WIN)
        self.draws += games * (score == elo.DRAW)
        self.losses += games * (score == elo.LOSS)


def past_day(on: date | None) -> date | None:
    """Return the day that a list is asked for, or None for today's list. Refuse a future day."""
    today = site_date()
    if on and on > today:
        raise BadMessage(gettext("That day has not come yet."), "on")
    return None if on == today else on


class PastList:
    """The players of `rating_list.listed` as they stood at the end of a day.

    It leaves out those who had neither joined nor played by then. `ids` has the rest, best first.
    """

    def __init__(
        self,
        among: QuerySet[Player],
        viewer: Viewer,
        on: date,
        since: date | None,
        *,
        having_played: bool = False,
    ) -> None:
        self._among, self._viewer, self._on = among, viewer, on
        self._since = since or rating_list.default_since(on)
        self._next_day = on + timedelta(days=1)
        with snapshot():
            self._standings = stood = _standings_before(self._next_day, among)
        joined = among.none() if having_played else among
        joined = joined.filter(joined_at__lt=start_of(self._next_day))
        listed = {*joined.values_list("id", flat=True), *(id for id in stood if stood[id].games)}
        self.ids = sorted(listed & stood.keys(), key=self._best_first)

    def in_order(self, order: str) -> list[int]:
        """Return the ids in one of `rating_list.ORDERS`."""
        if order == "change":
            changes = self._changes(self.ids)
            return sorted(self.ids, key=lambda id: -changes.get(id, 0))
        if order == "games":
            return sorted(self.ids, key=lambda id: -self._standings[id].games)
        named = rating_list.in_order(self._among, "name", self._viewer, self._since)
        listed = set(self.ids)
        ids = [id for id in named if id in listed]
        return ids if order == "name" else sorted(ids, key=lambda id: -self._standings[id].rating)

    def rows(self, ids: Sequence[int]) -> list[Row]:
        """Return some players' rows. Their peaks are today's, which only `page` puts right."""
        return list(self._rows(ids).values())

    def page(self, paging: Paging) -> Page[Row]:
        """Return a page of the list, with each peak as it stood."""
        page = page_of_sorted(self.ids, self._best_first, paging, f"The rating list on {self._on}")
        peaks = _peaks_before(self._next_day, {id: self._standings[id] for id in page.items})
        rows = [
            replace(row, player=replace(row.player, peak=peaks[id]))
            for id, row in self._rows(page.items).items()
        ]
        return Page(rows, page.next)

    def _rows(self, ids: Sequence[int]) -> dict[int, Row]:
        players, changes, rows = self._among.in_bulk(ids), self._changes(ids), {}
        negated_ratings = [-self._standings[id].rating for id in self.ids]
        for id in filter(players.__contains__, ids):
            vars(player := players[id]).update(vars(self._standings[id]))
            place = bisect_left(negated_ratings, -player.rating) + 1
            rows[id] = Row(place, schemas.profile(player, self._viewer), changes.get(id, 0))
        return rows

    def _changes(self, ids: Sequence[int]) -> dict[int, int]:
        return rating_list.changes_since(self._since, ids, before=self._next_day)

    def _best_first(self, id: int) -> list[int]:
        return [-self._standings[id].rating, id]


def _standings_before(day: date, among: QuerySet[Player]) -> dict[int, Standing]:
    """Return each player's standing without the entries of a day and of later ones."""
    today = among.values_list("id", "rating", "wins", "draws", "losses", "earlier_games")
    stood = {id: Standing(*figures) for id, *figures in today}
    later = Entry.objects.filter(dated_from(day))
    if len(stood) <= rating_list.MAX_NAMED:
        later = later.filter(player__in=stood)
    sums = later.exclude(kind=Kind.OPENING).values_list(BY_PLAYER, "score")
    for player, score, change, games in sums.annotate(Sum("change"), Count("id")):
        if player in stood:
            stood[player].rating -= change
            stood[player].count(score, -games)
    # Today's counts are without the voided games already.
    voided = Entry.objects.filter(game__in=Game.objects.filter(played_from(day), voided=True))
    for (player, score), games in Counter(voided.values_list("player", "score")).items():
        if player in stood:
            stood[player].count(score, games)
    # A later opening stays if an earlier game, which was entered after it, was rated from it.
    openings = Entry.objects.filter(kind=Kind.OPENING, at__gte=start_of(day))
    for player in stood.keys() & openings.values_list("player", flat=True):
        if stood[player].games == stood[player].earlier_games:
            stood[player] = Standing(START, 0, 0, 0, 0)
    for standing in stood.values():  # Games that were entered out of order can add up to less.
        standing.rating = max(FLOOR, standing.rating)
    return stood


def _peaks_before(day: date, standings: dict[int, Standing]) -> dict[int, int]:
    """Replay these players' entries from before a day, and return their peaks."""
    having_played = [id for id, standing in standings.items() if standing.games]
    earlier = Entry.objects.filter(
        ~dated_from(day) | Q(kind=Kind.OPENING, player__in=having_played), player__in=standings
    )
    histories: dict[int, list[peak.Step]] = defaultdict(list)
    fields = ("player", "id", "kind", "game", "undoes", "change")
    for player, id, kind, game, undoes, change in earlier.order_by("id").values_list(*fields):
        history = histories[player]
        after = (history[-1].after if history else START) + change
        history.append(peak.Step(id, kind, game, undoes, change, after))
    return {
        id: max(standing.rating, peak.replay(histories[id]).highest)
        for id, standing in standings.items()
    }
