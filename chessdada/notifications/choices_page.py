"""The page on which a player chooses how they are notified."""

from datetime import time

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from chessdada.emails import subscriptions
from chessdada.live.process.serving import process_of
from chessdada.notifications import choices
from chessdada.notifications.kinds import CATEGORIES, Category
from chessdada.players.groups import authority
from chessdada.players.sign_in import callers
from chessdada.words import gettext, gettext_lazy, joined, pgettext_lazy

_TIME = forms.TimeInput({"type": "time"}, "%H:%M")


class QuietHoursForm(forms.Form):
    has_quiet_hours = forms.BooleanField(
        label=gettext_lazy("Keep my devices quiet"), required=False
    )
    quiet_from = forms.TimeField(label=pgettext_lazy("a time of day", "From"), widget=_TIME)
    quiet_until = forms.TimeField(label=gettext_lazy("Until"), widget=_TIME)
    time_zone = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean(self) -> None:
        start, end = (self.cleaned_data.get(name) for name in ("quiet_from", "quiet_until"))
        if start and start == end:
            self.add_error(
                "quiet_until", gettext("The quiet hours cannot start and end at the same time.")
            )


@never_cache
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    player = callers.require_player(request)
    chosen = choices.of([player.id])[player.id]
    form = QuietHoursForm(request.POST or None, initial=vars(chosen), label_suffix="")
    has_email = settings.SENDS_EMAIL and not player.guest
    moderates = authority.with_a_role().filter(id=player.id).exists()
    offered = [each for each in CATEGORIES if moderates or not each.is_for_moderators]
    if request.POST:
        chosen.push = _ticked(request, "push", offered)
        chosen.email = _ticked(request, "email", offered) if has_email else chosen.email
    if form.is_valid():
        choices.store(player.id, push=chosen.push, email=chosen.email, **form.cleaned_data)
        messages.success(
            request, joined([gettext("Your choices are saved."), _quiet_hours(**form.cleaned_data)])
        )
        return redirect(request.path)
    if form.errors:
        messages.error(request, gettext("Nothing was saved. Check the quiet hours below."))
    rows = [
        (each, choices.wants_push(chosen, each.kinds[0]), choices.wants_email(chosen, each))
        for each in offered
    ]
    emails = has_email and subscriptions.standing(player, process_of(request).clock.now())
    context = {"form": form, "rows": rows, "emails": emails}
    return render(request, "notifications/choices.html", context)


def _quiet_hours(has_quiet_hours: bool, quiet_from: time, quiet_until: time, **_: object) -> str:
    if not has_quiet_hours:
        return gettext("You have no quiet hours.")
    start, end = f"{quiet_from:%H:%M}", f"{quiet_until:%H:%M}"
    return gettext("Your devices stay quiet from %(start)s until %(end)s.", start=start, end=end)


def _ticked(request: HttpRequest, name: str, offered: list[Category]) -> dict[str, bool]:
    return {each.key: each.key in request.POST.getlist(name) for each in offered}
