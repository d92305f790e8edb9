"""Offers members' names to the organisers' pages, as one is typed."""

import re

from django.db.models import Q
from django.http import HttpRequest, JsonResponse

from chessdada.club import people
from chessdada.club.pages.guard import for_organisers
from chessdada.club.results.players import playable
from chessdada.db.text import storable
from chessdada.players.names import full_names
from chessdada.web.viewer import Viewer

MAX_TYPED = 200
MAX_COMPLETIONS = 100


@for_organisers()
def complete(request: HttpRequest, viewer: Viewer) -> JsonResponse:
    """Give the first members in whose label each typed word is the start of a word."""
    typed = request.GET.get("typed", "")[:MAX_TYPED]
    each_word = Q(*map(_has_a_word_that_starts, full_names.folded(typed).split()))
    players = playable(viewer).filter(each_word | Q(username__istartswith=typed.strip()))
    labels = map(str, people.accounts(players, MAX_COMPLETIONS) if storable(typed) else [])
    # Different names in other scripts can be folded alike, so the letters are compared too.
    return JsonResponse({"names": [label for label in labels if _fits(typed, label)]})


def _has_a_word_that_starts(start: str) -> Q:
    return (
        Q(folded_full_name__startswith=start)
        | Q(folded_full_name__contains=f" {start}")
        | Q(username__istartswith=start)
    )


def _fits(typed: str, label: str) -> bool:
    starts, words = (
        full_names.in_any_order(re.sub("[()]", " ", text)).split() for text in (typed, label)
    )
    return all(any(word.startswith(start) for word in words) for start in starts)
