"""Moves a group's members up to another group. `erasing.leavers` erases those who leave."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from chessdada.players.groups import authority, groups
from chessdada.players.models import ClubGroup, Player
from chessdada.refusal import BadMessage
from chessdada.web import previews
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from lobby.tournaments.models import Status, Tournament


@dataclass(frozen=True)
class Move:
    """What moving up would do, for the organiser to see first."""

    name: str  # of the group that they join
    target: ClubGroup | None  # None if that group is yet to be made
    already_there: int
    moving: list[Player]
    staying: list[Player]
    unfinished: list[Tournament]  # of the group that they leave


def members_of(group: ClubGroup) -> QuerySet[Player]:
    """Return a group's members by name, with those who are suspended."""
    return Player.objects.filter(memberships__group=group).order_by("folded_full_name", "username")


def plan(viewer: Viewer, group: ClubGroup, chosen: Collection[int], name: str) -> Move:
    """Work out a move of the chosen members to the group with this name, in any spelling."""
    authority.check_site_organiser(viewer)
    name = groups.checked_name(name)
    if (target := groups.by_name().get(groups.key_of(name))) == group:
        raise BadMessage(
            gettext(
                "They are in %(group)s already. Name the group that they move up to.", group=group
            )
        )
    movable = set(authority.editable(viewer).filter(memberships__group=group))
    members = list(members_of(group))
    moving = [each for each in members if each.id in chosen and each in movable]
    unfinished = Tournament.objects.filter(group=group).exclude(status=Status.FINISHED)
    return Move(
        target.name if target else name,
        target,
        target.memberships.exclude(player__in=moving).count() if target else 0,
        moving,
        [each for each in members if each not in moving],
        list(unfinished.order_by("created_at", "id")),
    )


@transaction.atomic
def move_up(
    viewer: Viewer, group: ClubGroup, chosen: Collection[int], name: str, previewed: str
) -> ClubGroup:
    """Carry out the plan that has this fingerprint, and return the group that they have joined."""
    ClubGroup.objects.select_for_update(no_key=True).filter(id=group.id).first()
    move = plan(viewer, group, chosen, name)
    previews.check(previewed, move)
    target, ids = move.target or groups.create(move.name), [each.id for each in move.moving]
    groups.move_members(group, target, ids)
    return target
