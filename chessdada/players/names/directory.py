"""Finds the club's members, by what a viewer may know of them."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from chessdada.db.text import storable
from chessdada.players.groups import groups
from chessdada.players.models import Player
from chessdada.players.names import full_names
from chessdada.players.names.shown_names import ShownNames
from chessdada.refusal import BadMessage
from chessdada.web.viewer import Viewer
from chessdada.words import gettext, joined, or_list

MAX_SEARCH = 100
MAX_COMPARED, MAX_CHOICES = 200, 5


def members(viewer: Viewer, group: str = "") -> QuerySet[Player]:
    """Return the open, registered accounts: all of them, or those in the group with this slug."""
    found = Player.objects.filter(guest=False, shut_out=False, is_active=True)
    return found.filter(memberships__group=groups.find(group, viewer)) if group else found


def search(viewer: Viewer, words: str = "", group: str = "") -> QuerySet[Player]:
    """Return the members who match some words, by name."""
    found = members(viewer, group).filter(matching(viewer, words))
    return found.annotate(folded=Lower("username")).order_by("folded")


def matching(viewer: Viewer, words: str) -> Q:
    """Match players who have the text in their name, or each word in a full name that is seen."""
    words = words.strip()[:MAX_SEARCH]
    if not storable(words):
        return Q(pk=None)
    by_name = Q(username__icontains=words)
    each_word = [Q(folded_full_name__contains=word) for word in full_names.folded(words).split()]
    return by_name | Q(viewer.full_name_is_seen(), *each_word) if each_word else by_name


def handle_meant(viewer: Viewer, typed: str, field: str, *, or_part: bool = False) -> str:
    """Return the handle for a name as the viewer sees it, or refuse and name the choices.

    With `or_part`, a part of a name is enough if it matches only one member.
    """
    if Player.objects.named(typed.strip()).exists():
        return typed
    names, wanted = ShownNames(viewer), full_names.folded(typed)
    likely = search(viewer, typed.partition("(")[0] or typed)[:MAX_COMPARED]
    forms = {each: (names.listed(each), names.of(each, with_handle=True)) for each in likely}
    exact = [each for each in likely if wanted in map(full_names.folded, forms[each])]
    if len(found := exact or list(likely)) == 1 and (exact or or_part):
        return found[0].username
    choices = [names.of(each, with_handle=True) for each in found[:MAX_CHOICES]]
    cause = not_one_member(typed, choices, fits=bool(exact))
    if not (choices or viewer.sight.has_any_full_name):
        cause = joined([cause, gettext("Type their username.")])
    raise BadMessage(cause, field)


def not_one_member(typed: str, choices: Sequence[object], *, fits: bool) -> str:
    """Say that a name `fits` several members or else none, and whom it may mean."""
    name = gettext("“%(text)s”", text=typed)
    cause = (
        gettext("Several members are called %(name)s.", name=name)
        if fits
        else gettext("No member is called %(name)s.", name=name)
    )
    return joined(
        [cause, gettext("Do you mean %(names)s?", names=or_list(choices)) if choices else ""]
    )
