"""Makes and renames groups, changes who is in them, and finds those that a viewer may see."""

import re
from collections.abc import Collection
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery
from django.utils.text import slugify

from chessdada.db.text import storable
from chessdada.files.sheets import normalize
from chessdada.live.feed.changes import publish
from chessdada.players.models import ClubGroup, Membership
from chessdada.players.names import full_names
from chessdada.players.topics import ACCESS
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import gettext

MAX_NAME = 60
MAX_SLUG = 40

# A sign between two digits stays, so that 1.1 and 11 differ. So does the one in A-.
_NOT_PART_OF_A_NAME = re.compile(
    r"\A(class|klasse|classe|clase|klas)\W*(?=\d)"
    r"|(?<!\d)[.,;:!'’\"_]|[.,;:!'’\"_](?!\d)|(?<=[^\W\d])[-/](?=\w)|(?<=\w)[-/](?=[^\W\d])"
)


def seen_by(viewer: Viewer) -> QuerySet[ClubGroup]:
    return ClubGroup.objects.filter(viewer.group_is_seen("id")).order_by("slug")


def with_sizes(found: QuerySet[ClubGroup]) -> QuerySet[ClubGroup]:
    """Give each group a `size`, which counts its open accounts."""
    # A join would count the members of every group before it chose a page of them.
    members = Membership.objects.filter(
        group=OuterRef("id"), player__is_active=True, player__shut_out=False
    )
    size = members.values(size=Func("id", function="COUNT", output_field=IntegerField()))
    return found.annotate(size=Subquery(size))


def find(slug: str, viewer: Viewer) -> ClubGroup:
    """Return a group. One that the viewer may not see is refused as one that does not exist."""
    group = seen_by(viewer).filter(slug=slug).first() if storable(slug) else None
    if group is None:
        raise Refusal(
            Code.NOT_FOUND, gettext("There is no group called “%(slug)s”.", slug=slug[:40]), "group"
        )
    return group


def key_of(name: str) -> str:
    """Return what two spellings of one group's name share, such as `Class 5B` and `5-b.`"""
    text = normalize("NFKC", name).casefold()
    return "".join(_NOT_PART_OF_A_NAME.sub("", text).split()) or text


def by_name() -> dict[str, ClubGroup]:
    """Return every group, by the `key_of` its name. Of several with one key, it has the oldest."""
    return {key_of(group.name): group for group in ClubGroup.objects.order_by("-id")}


def checked_name(text: str) -> str:
    name = full_names.checked(text, "name")
    if not 0 < len(name) <= MAX_NAME:
        raise BadMessage(
            gettext("A group’s name has 1 to %(max_name)s characters.", max_name=MAX_NAME), "name"
        )
    return name


def create(name: str) -> ClubGroup:
    """Make a group, with a slug from its name that no other has."""
    name = _unused(name)
    stem = slugify(full_names.folded(name))[:MAX_SLUG].strip("-") or "group"
    slug = free_slug(stem, ClubGroup.objects.all())
    try:
        with transaction.atomic():
            return ClubGroup.objects.create(name=name, slug=slug)
    except IntegrityError:
        raise Refusal(Code.NAME_TAKEN, gettext("That group was made just now."), "name") from None


def free_slug(stem: str, among: QuerySet[Any]) -> str:
    """Return the stem, with the lowest number from 2 after it if one of these rows has it."""
    taken = set(among.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def rename(group: ClubGroup, name: str) -> None:
    """Give a group a new name. Its slug stays, since links and programs know it by that."""
    group.name = _unused(name, group)
    group.save(update_fields=["name"])


def _unused(text: str, own: ClubGroup | None = None) -> str:
    name = checked_name(text)
    if (other := by_name().get(key_of(name), own)) != own:
        raise Refusal(
            Code.NAME_TAKEN,
            gettext("There is a group called %(other)s already.", other=other),
            "name",
        )
    return name


@transaction.atomic
def add_members(group: ClubGroup, players: Collection[int], *, imported: bool = False) -> None:
    """Put players in a group. `imported` says that their accounts were made for it."""
    memberships = (Membership(group=group, player_id=id, imported=imported) for id in players)
    Membership.objects.bulk_create(memberships, ignore_conflicts=True)
    # Nobody is connected to a new account, so only the organisers see anything new.
    _publish(group, () if imported else players)


@transaction.atomic
def remove_members(group: ClubGroup, players: Collection[int]) -> None:
    Membership.objects.filter(group=group, player__in=players).delete()
    _publish(group, players)


@transaction.atomic
def move_members(source: ClubGroup, target: ClubGroup, players: Collection[int]) -> None:
    """Take players out of one group and put them in another."""
    remove_members(source, players)
    add_members(target, players)


@transaction.atomic
def delete(group: ClubGroup) -> None:
    """Delete a group that no room is limited to. Its games stay hidden."""
    publish(ACCESS())
    group.delete()


def _publish(group: ClubGroup, players: Collection[int]) -> None:
    publish(*map(ACCESS, [*players, *group.organisers.values_list("id", flat=True)]))
