"""The teacher's table: each member's rating, games, attendance and last visit in a period."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from operator import attrgetter

from django.db.models import QuerySet
from django.http import StreamingHttpResponse

from chessdada.club.seasons import attendance
from chessdada.files.csv_lines import BYTE_ORDER_MARK, csv_line
from chessdada.files.names import given_and_family
from chessdada.players import schemas
from chessdada.players.models import VISITED_AT, Player
from chessdada.players.names import full_names
from chessdada.players.names.shown_names import ShownNames
from chessdada.web.days import site_date
from chessdada.web.downloads import CSV, download
from chessdada.web.viewer import Viewer
from ratings.rankings import rating_list
from ratings.rankings.past_list import PastList, past_day

COLUMNS = ("name", "rating", "change", "games", "attendance", "last_visit")
ORDERS = (*COLUMNS, *(f"least_{figure}" for figure in COLUMNS[1:]), "family_name")


@dataclass(frozen=True)
class Row:
    member: Player
    rating: int | None  # at the end of the period, unless they joined later
    provisional: bool
    change: int
    games: int
    attendance: int  # in days
    last_visit: date | None  # whatever the period


def rows(members: QuerySet[Player], viewer: Viewer, since: date, until: date) -> list[Row]:
    """Return the members' rows, in the order of their names."""
    players = members.in_bulk()
    visits = dict(members.values_list("id", VISITED_AT))
    ids = [id for id in rating_list.in_order(members, "name", viewer, since) if id in players]
    ratings = {player.username: (player.rating, player.provisional) for player in players.values()}
    if past_day(until):
        past = PastList(members, viewer, until, since)
        stood = (row.player for row in past.rows(past.ids))
        ratings = {each.name: (each.rating, each.provisional) for each in stood}
    changes = rating_list.changes_since(since, ids, before=until + timedelta(days=1))
    did = attendance.activity(ids, viewer, since, until)

    def row_of(member: Player) -> Row:
        rating, provisional = ratings.get(member.username, (None, False))
        return Row(
            member,
            rating,
            provisional,
            change=changes.get(member.id, 0),
            games=did.games[member.id],
            attendance=len(did.days[member.id]),
            last_visit=_last_visit(member, visits.get(member.id), did.last_board.get(member.id)),
        )

    return [row_of(players[id]) for id in ids]


def in_order(found: Sequence[Row], order: str, viewer: Viewer) -> list[Row]:
    """Sort rows that are in the order of their names by one of `ORDERS`."""
    if order == "family_name":
        return sorted(found, key=lambda row: _family_name(row.member, viewer))
    if order == "name":
        return list(found)
    figure = attrgetter(name := order.removeprefix("least_"))
    known = [row for row in found if figure(row) is not None]
    unknown = [row for row in found if figure(row) is None]
    if name != order:
        return unknown + sorted(known, key=figure)
    return sorted(known, key=figure, reverse=True) + unknown


def as_csv(found: Sequence[Row], viewer: Viewer, file: str) -> StreamingHttpResponse:
    figures = ("rating", "provisional", "change", "games", "attendance", "last_visit")
    lines = [csv_line(("name", "full_name", *figures))]
    for row in found:
        who = (row.member.username, schemas.full_name(row.member, viewer))
        lines.append(csv_line((*who, *(getattr(row, name) for name in figures))))
    return download([BYTE_ORDER_MARK + "".join(lines)], CSV, file)


def _family_name(member: Player, viewer: Viewer) -> str:
    """Return the key that sorts by family name. A member with no full name goes by their handle."""
    given, family = given_and_family(ShownNames(viewer).listed(member))
    return full_names.folded(family or given)


def _last_visit(
    member: Player, visited_at: datetime | None, last_board: date | None
) -> date | None:
    """Return the last day on which a member used the site or came to a board."""
    seen_on = site_date(visited_at) if visited_at else None
    return max(filter(None, (seen_on, member.played_on, last_board)), default=None)
