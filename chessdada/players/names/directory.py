"""Finds the club's members, by what a viewer may know of them."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from chessdada.db.text import storable
from chessdada.players.groups import groups
from chessdada.players.models import Player
from chessdada.players.names import full_names
from chessdada.web.viewer import Viewer

MAX_SEARCH = 100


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
