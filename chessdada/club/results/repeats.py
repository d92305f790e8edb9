"""The third step of importing results, for games: finds those that may have been counted already.

`ratings.recorded.Batch` skips a game that was recorded with the very same particulars. This finds
the games that were played on the site, and those that are only like a recorded one.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import starmap
from operator import attrgetter
from typing import NamedTuple

from chessdada.club.results.written import Written
from chessdada.files.problems import Place
from chessdada.web.days import site_date, start_of
from games.models import ID, Game, GameKind
from games.recording import PlayedGame
from lobby.tournaments.models import Board, Tournament
from ratings import recorded

DAY = timedelta(days=1)
SEASON = timedelta(days=100)
MIN_PLIES = 10  # Two games with fewer moves can be the same by chance.
MIN_PAIRS = 3  # So can two days with fewer pairs of players.
MAX_COMPARED = 30  # games of two players, before and after a day

RECORDED, ONLINE, TAPPED, LISTED = "recorded", "online", "tapped", "listed"
_DAY_OF = attrgetter("day")
_PARTICULARS = ("white", "black", "result", "event", "round", "group", "id")


class Earlier(NamedTuple):
    """A game that has been counted, or that will be."""

    day: date
    white: int
    black: int
    result: str
    event: str
    round: str
    group: int | None = None
    id: str = ""  # a stored game's, or else where the file has it
    source: str = RECORDED

    def differs_from(self, game: PlayedGame) -> bool:
        """Say whether a game has other players, other colours or another result."""
        return (self.white, self.black, self.result) != (game.white, game.black, game.result)


@dataclass
class Repeats:
    """The games that are not plainly new, by their `line`."""

    played_here: set[int] = field(default_factory=set)
    likely: dict[int, Earlier] = field(default_factory=dict)


def written_by_this_site(games: Iterable[Written]) -> set[Place]:
    """Return the places of the games whose PGN has the address of a game or a tournament here."""
    address = re.compile(rf"https?://.+/(games|tournaments)/({ID})/?")
    named = {game.place: found for game in games if (found := address.fullmatch(game.site[:300]))}
    ids = [found[2] for found in named.values()]
    here = Game.objects.only("id").in_bulk(ids).keys() | Tournament.objects.only("id").in_bulk(ids)
    return {place for place, found in named.items() if found[2] in here}


def find(
    games: Sequence[PlayedGame], written: Sequence[Written], *, may_be_misdated: bool
) -> Repeats:
    """Compare games with all that were counted. Each one's `line` is its index in `written`.

    `may_be_misdated` says that a person chose whether the day or the month comes first.
    """
    found = Repeats()
    if not games:
        return found
    new, matched, unclaimed = _without_the_recorded(games)
    pool = _Pool([*unclaimed, *_tapped(new), *_online(new)])
    moves = _moves(
        [each.id for game in new if game.moves.uci for each in pool.near(game) if each.id]
    )

    def has_the_moves(game: PlayedGame, earlier: Earlier) -> bool:
        return len(game.moves.uci) >= MIN_PLIES and moves.get(earlier.id) == game.moves.uci

    def is_like(game: PlayedGame, earlier: Earlier) -> bool:
        start = game.moves.uci[:MIN_PLIES]
        if start and moves.get(earlier.id, ())[:MIN_PLIES] not in ((), start):
            return False
        return _is_like(game, earlier, may_be_misdated)

    copies = pool.claim(new, has_the_moves)
    found.played_here = {line for line, each in copies.items() if each.source == ONLINE}
    found.likely = {line: each for line, each in copies.items() if each.source != ONLINE}
    for test in (lambda game, each: game.result == each.result and is_like(game, each), is_like):
        new = [game for game in new if game.line not in found.likely and game.line not in copies]
        found.likely |= pool.claim(new, test)
    new = [game for game in new if game.line not in found.likely]
    found.likely |= _with_another_player(new, matched, set(found.likely.values()))
    has_dates = any(written[game.line].has_own_date for game in new)
    found.likely |= _on_other_days(new, pool, MIN_PAIRS if has_dates else 1)
    found.likely = _on_other_sheets(games, written, {game.line for game in new}) | found.likely
    return found


def not_recorded(games: Sequence[PlayedGame]) -> list[PlayedGame]:
    """Return the games that a batch would add."""
    return _without_the_recorded(games)[0]


class _Pool:
    """Earlier games, of which each can be taken for one game at most."""

    def __init__(self, games: Iterable[Earlier]) -> None:
        self.by_pair: dict[tuple[int, int], list[Earlier]] = defaultdict(list)
        for game in sorted(games, key=_DAY_OF):
            self.by_pair[game.white, game.black].append(game)

    def near(self, game: PlayedGame) -> list[Earlier]:
        """Return the games of the same players and colours that are closest in time."""
        theirs = self.by_pair.get((game.white, game.black), [])
        at = bisect_left(theirs, game.played_on, key=_DAY_OF)
        return theirs[max(0, at - MAX_COMPARED) : at + MAX_COMPARED]

    def claim(
        self, games: Iterable[PlayedGame], test: Callable[[PlayedGame, Earlier], bool]
    ) -> dict[int, Earlier]:
        claimed = {}
        for game in games:
            if fitting := [each for each in self.near(game) if test(game, each)]:
                claimed[game.line] = min(fitting, key=lambda each: abs(each.day - game.played_on))
                theirs, earlier = self.by_pair[game.white, game.black], claimed[game.line]
                del theirs[theirs.index(earlier, bisect_left(theirs, earlier.day, key=_DAY_OF))]
        return claimed


def _is_like(game: PlayedGame, earlier: Earlier, may_be_misdated: bool) -> bool:
    """Say whether an earlier game with the same players and colours may be this one."""
    day, apart = game.played_on, abs(earlier.day - game.played_on)
    if apart > 4 * SEASON:
        return False
    if game.round and earlier.round and game.round != earlier.round:
        return False
    has_the_result = game.result == earlier.result
    has_the_round = bool(game.event and game.round) and (game.event.casefold(), game.round) == (
        earlier.event.casefold(),
        earlier.round,
    )
    if has_the_result and apart <= SEASON and (has_the_round or earlier.source == TAPPED):
        return True
    if earlier.source == ONLINE:
        return has_the_result and not apart
    is_swapped = (day.year, day.day, day.month) == (
        earlier.day.year,
        earlier.day.month,
        earlier.day.day,
    )
    return apart <= DAY or (may_be_misdated and is_swapped and has_the_result)


def _with_another_player(
    games: list[PlayedGame], matched: list[Earlier], claimed: set[Earlier]
) -> dict[int, Earlier]:
    """Find where a file has a recorded day again, but with another name in one of its games."""
    days = {each.day for each in matched} & {game.played_on for game in games}
    accounted = {each.id for each in (*matched, *claimed)}
    of_those_days = Game.objects.filter(played_on__in=days, voided=False)
    missing: dict[tuple[object, ...], Earlier] = {}
    for each in starmap(Earlier, of_those_days.values_list("played_on", *_PARTICULARS)):
        for side in ((each.white, None), (None, each.black)) if each.id not in accounted else ():
            missing[each.day, each.result, each.event, each.round, side] = each
    likely = {}
    for game in games:
        for side in ((game.white, None), (None, game.black)):
            earlier = missing.get((game.played_on, game.result, game.event, game.round, side))
            if earlier and earlier.id not in accounted and game.line not in likely:
                likely[game.line] = earlier
                accounted.add(earlier.id)
    return likely


def _on_other_days(games: list[PlayedGame], pool: _Pool, min_pairs: int) -> dict[int, Earlier]:
    """Find a file that comes again with other dates: most of its days are a whole earlier day."""
    days: dict[tuple[int, int, str], dict[date, Earlier]] = defaultdict(dict)
    for each in (each for theirs in pool.by_pair.values() for each in theirs):
        if each.source == RECORDED:
            days[each.white, each.black, each.result][each.day] = each
    by_day, likely = defaultdict(list), dict[int, Earlier]()
    for game in games:
        by_day[game.played_on].append(game)
    for of_a_day in by_day.values():
        alike = {game.line: days[game.white, game.black, game.result] for game in of_a_day}
        shared = (
            day
            for day in min(alike.values(), key=len)
            if all(day in each for each in alike.values())
        )
        if day := next(shared, None):
            likely |= {line: each[day] for line, each in alike.items()}
    pairs = {frozenset((each.white, each.black)) for each in likely.values()}
    return likely if 2 * len(likely) > len(games) and len(pairs) >= min_pairs else {}


def _on_other_sheets(
    games: Sequence[PlayedGame], written: Sequence[Written], new: set[int]
) -> dict[int, Earlier]:
    """Find the new games that an earlier sheet of the same workbook has too."""
    firsts, likely = dict[object, PlayedGame](), {}
    for game in games:
        first = firsts.setdefault((game.played_on, game.white, game.black, game.result), game)
        place = written[first.line].place
        is_same_round = first.round == game.round or not (first.round and game.round)
        if game.line in new and place.sheet != written[game.line].place.sheet and is_same_round:
            earlier = Earlier(game.played_on, game.white, game.black, game.result, "", first.round)
            likely[game.line] = earlier._replace(id=place.within_a_sentence, source=LISTED)
    return likely


def _without_the_recorded(
    games: Sequence[PlayedGame],
) -> tuple[list[PlayedGame], list[Earlier], list[Earlier]]:
    """Return the games that a batch would add, the recorded games among the rest, and others."""
    whites = {white for game in games for white in (game.white, *game.erased_whites)}
    found = Game.objects.filter(played_on__isnull=False, white__in=whites)
    by_identity = defaultdict(list)
    for earlier in starmap(Earlier, found.values_list("played_on", *_PARTICULARS)):
        by_identity[recorded.identity(*earlier[:6])].append(earlier)
    new, matched = [], []
    for game in games:
        if equal := next(filter(None, map(by_identity.get, recorded.identities_of(game))), None):
            matched.append(equal.pop())
        else:
            new.append(game)
    return new, matched, [each for left in by_identity.values() for each in left]


def _tapped(games: Sequence[PlayedGame]) -> list[Earlier]:
    boards = Board.objects.filter(typed_on__isnull=False, white__in={game.white for game in games})
    fields = ("white", "black", "result", "tournament__name", "round", "tournament__group")
    found = starmap(Earlier, boards.values_list("typed_on", *fields))
    return [each._replace(round=str(each.round), source=TAPPED) for each in found]


def _online(games: Sequence[PlayedGame]) -> list[Earlier]:
    if not games:
        return []
    days, pairs = [game.played_on for game in games], {(game.white, game.black) for game in games}
    span = (min(days) - SEASON, max(days) + 2 * DAY)
    played = (
        Game.objects.exclude(kind=GameKind.RECORDED)
        .exclude(result="")
        .filter(
            started_at__range=[start_of(day) for day in span],
            white__in={white for white, _ in pairs},
        )
    )
    rows = played.values_list("started_at", *_PARTICULARS).iterator()
    return [
        Earlier(site_date(row[0]), *row[1:])._replace(source=ONLINE)
        for row in rows
        if row[1:3] in pairs
    ]


def _moves(ids: list[str]) -> dict[str, tuple[str, ...]]:
    games = Game.objects.only("final").in_bulk(set(ids))
    return {id: tuple(game.final["moves"]) for id, game in games.items() if game.final}
