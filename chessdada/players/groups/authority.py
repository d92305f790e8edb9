"""Decides whom an organiser may act on, so that the role cannot be used to take an account."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from chessdada.players.models import ORGANISE, ClubGroup, Membership, Player
from chessdada.refusal import Code, Refusal
from chessdada.web.viewer import Sight, Viewer
from chessdada.words import gettext

# Whoever runs a command on the server.
CONSOLE = Viewer(sight=Sight(groups=None, full_names=None), organises_site=True, is_superuser=True)


def check_organiser(viewer: Viewer) -> None:
    if not viewer.is_organiser:
        raise Refusal(Code.FORBIDDEN, gettext("Only the club’s organisers can do that."))


def check_site_organiser(viewer: Viewer) -> None:
    if not viewer.organises_site:
        raise Refusal(Code.FORBIDDEN, gettext("Only an organiser of the whole site can do that."))


def check_superuser(viewer: Viewer) -> None:
    if not viewer.is_superuser:
        raise Refusal(Code.FORBIDDEN, gettext("Only a superuser can do that."))


def organised(viewer: Viewer) -> QuerySet[ClubGroup]:
    groups = ClubGroup.objects.all()
    return groups if viewer.organises_site else groups.filter(id__in=viewer.organised_groups)


def members(viewer: Viewer) -> QuerySet[Player]:
    """Return the accounts that an organiser looks after: every one, or those in their groups."""
    accounts = Player.objects.filter(guest=False, erased_at=None)
    return accounts if viewer.organises_site else accounts.filter(Exists(_in_groups_of(viewer)))


def editable(viewer: Viewer) -> QuerySet[Player]:
    """Return the `members` whose names and groups an organiser may change.

    Only a superuser may change those of an admin or of another organiser.
    """
    if viewer.is_superuser:
        return members(viewer)
    return members(viewer).exclude(id__in=with_a_role().exclude(id=viewer.player or 0))


def with_a_role() -> QuerySet[Player]:
    """Return the admins and the organisers. Someone with several roles comes several times."""
    return Player.objects.filter(
        Q(is_staff=True)
        | Q(is_superuser=True)
        | Q(organised_groups__isnull=False)
        | Q(user_permissions__codename=ORGANISE)
        | Q(groups__permissions__codename=ORGANISE)
    )


def given_passwords(viewer: Viewer) -> QuerySet[Player]:
    """Return those whose password an organiser may set. Their own is changed with the old one."""
    others = editable(viewer).exclude(id=viewer.player or 0)
    if viewer.organises_site:
        return others
    return others.filter(Exists(_in_groups_of(viewer).filter(imported=True)))


def may_record(viewer: Viewer, white: int, black: int) -> bool:
    """Say whether an organiser may record a game. A group's may, between two of its members."""
    if viewer.organises_site or not viewer.organised_groups:
        return viewer.organises_site
    theirs = Membership.objects.filter(group__in=viewer.organised_groups)
    return theirs.filter(player=white, group__memberships__player=black).exists()


def _in_groups_of(viewer: Viewer) -> QuerySet[Membership]:
    return Membership.objects.filter(player=OuterRef("id"), group__in=viewer.organised_groups)
