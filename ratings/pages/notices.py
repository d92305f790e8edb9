"""Lets a player acknowledge the corrections that they were shown."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from chessdada.web.addresses import next_page
from ratings.models import Notice


@require_POST
def read_notices(request: HttpRequest) -> HttpResponse:
    """Delete the player's notices up to the entry `up_to`, and redirect back."""
    up_to = request.POST.get("up_to", "")
    if request.user.is_authenticated and re.fullmatch(r"[0-9]{1,18}", up_to):
        Notice.objects.filter(player=request.user, entry__lte=up_to).delete()
    return redirect(next_page(request))
