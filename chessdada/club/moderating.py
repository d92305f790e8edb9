"""Finds the chat, the reports and the members that a group's organiser may moderate."""

from django.db.models import Q, QuerySet

from chessdada.players.groups import authority
from chessdada.players.models import ClubGroup, Player
from chessdada.web.viewer import Viewer
from games.models import Game
from lobby.chat import lines
from lobby.models import Line, Report


def lines_of(group: ClubGroup, viewer: Viewer) -> QuerySet[Line]:
    """Return what was said in the group's rooms and games, in its members' games, or by them.

    Chat that is hidden from the organiser stays hidden. So does that of a game which they are
    playing, since it could be advice.
    """
    members = group.memberships.values("player")
    return (
        lines.seen_by(viewer)
        .filter(
            Q(player__in=members)
            | Q(game=None, room__in=group.rooms.values("slug"))
            | _is_their_game(group)
        )
        .exclude(game__in=Game.objects.in_progress_of(viewer.player or 0))
    )


def reports_of(group: ClubGroup, viewer: Viewer) -> QuerySet[Report]:
    """Return the reports about the group's chat and games, and those that its members have made.

    One about the organiser's own words or game is left to the admins.
    """
    by_a_member = Q(player__in=group.memberships.values("player"))
    about_a_line = Q(line__in=lines_of(group, viewer)) | by_a_member & Q(
        line__in=lines.seen_by(viewer)
    )
    about_a_game = Q(_is_their_game(group) | by_a_member, game__in=Game.objects.seen_by(viewer))
    own = Game.objects.filter(Q(white=viewer.player) | Q(black=viewer.player))
    return Report.objects.filter(about_a_line | about_a_game).exclude(
        Q(line__player=viewer.player) | Q(game__in=own) | Q(line__game__in=own.in_progress())
    )


def open_reports_by_group(viewer: Viewer) -> list[tuple[ClubGroup, int]]:
    """Return each of the organiser's groups that has open reports, with their number."""
    if not Report.objects.filter(closed=False).exists():
        return []
    own = ClubGroup.objects.filter(id__in=viewer.organised_groups)
    counts = ((group, reports_of(group, viewer).filter(closed=False).count()) for group in own)
    return [(group, count) for group, count in counts if count]


def mutable(group: ClubGroup, viewer: Viewer) -> QuerySet[Player]:
    """Return the members whom an organiser may mute."""
    return (
        authority.editable(viewer).filter(memberships__group=group).exclude(id=viewer.player or 0)
    )


def _is_their_game(group: ClubGroup) -> Q:
    members = group.memberships.values("player")
    return Q(game__group=group) | Q(game__white__in=members) | Q(game__black__in=members)
