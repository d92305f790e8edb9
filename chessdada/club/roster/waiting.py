"""Keeps the lines that only a site organiser can settle, and hands them on as a roster.

A group's organiser cannot see or move the members of other groups. If they could only make new
accounts, a class that moves up a year would lose its ratings.
"""

import csv
import io

from django.db import transaction
from django.db.models import Q, QuerySet

from chessdada.club.models import WaitingLine
from chessdada.club.roster.plan import Plan
from chessdada.files.csv_lines import BYTE_ORDER_MARK
from chessdada.players.models import ClubGroup, Player
from chessdada.players.names import full_names, shown_names


@transaction.atomic
def update(plan: Plan) -> None:
    """Delete the waiting lines that an imported roster has again, and store those that now wait."""
    names = {member.group for member in plan.waiting}
    locked = ClubGroup.objects.select_for_update(no_key=True).filter(name__in=names).order_by("id")
    groups = {group.name: group for group in locked}
    listed = {(member.group, member.listed_name) for member in (*plan.members, *plan.waiting)}
    lines = WaitingLine.objects.select_related("group")
    found = [line.id for line in lines if (line.group.name, str(line)) in listed]
    WaitingLine.objects.filter(id__in=found).delete()
    WaitingLine.objects.bulk_create(
        WaitingLine(
            group=groups[each.group],
            full_name=each.full_name,
            handle=each.name,
            email=each.email,
            rating=each.rating,
            games=each.games,
        )
        for each in plan.waiting
        if each.group in groups
    )


def forget(player: Player) -> None:
    """Delete the waiting lines that have the name or the address of a player who is erased."""
    name = full_names.in_any_order(shown_names.listed_name(player.username, player.full_name))
    named = [
        line.id for line in WaitingLine.objects.all() if full_names.in_any_order(str(line)) == name
    ]
    theirs = Q(id__in=named) | Q(handle__iexact=player.username)
    WaitingLine.objects.filter(theirs | Q(email__iexact=player.email) & ~Q(email="")).delete()


def as_roster(lines: QuerySet[WaitingLine]) -> bytes:
    """Return waiting lines as a file, which goes through the same preview as any other."""
    rows = lines.values_list("full_name", "handle", "group__name", "email", "rating", "games")
    csv.writer(text := io.StringIO(), delimiter="\t").writerows(
        [("Full name", "Handle", "Group", "Email", "Rating", "Games"), *rows]
    )
    return (BYTE_ORDER_MARK + text.getvalue()).encode()
