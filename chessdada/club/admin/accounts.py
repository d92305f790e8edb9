"""The admin's pages for suspending and erasing an account, each behind a confirmation."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from chessdada.club import suspension
from chessdada.club.erasing import erasure
from chessdada.club.pages.guard import organiser_of
from chessdada.db import kept_backups
from chessdada.players.groups.visibility import account_name
from chessdada.players.models import Player
from chessdada.web import previews
from chessdada.web.admin import render_admin
from chessdada.web.days import site_date
from chessdada.words import gettext, gettext_lazy, joined, ngettext


class SuspensionForm(forms.Form):
    length = forms.ChoiceField(
        label=gettext_lazy("How long"),
        required=False,
        choices=[(key, label) for key, (label, _) in suspension.LENGTHS.items()],
    )
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        required=False,
        max_length=1000,
        help_text=gettext_lazy("Only admins see this, under Account changes."),
        widget=forms.Textarea({"rows": 2}),
    )
    message = forms.CharField(
        label=gettext_lazy("Message to the player"),
        required=False,
        max_length=500,
        help_text=gettext_lazy(
            "They see this on every page while they are suspended. Name nobody else in it."
        ),
        widget=forms.Textarea({"rows": 2}),
    )


def suspend(request: HttpRequest, id: int) -> HttpResponse:
    """Ask whether to suspend a player or lift their suspension, and do so when confirmed."""
    admin, player = organiser_of(request), get_object_or_404(Player, id=id)
    suspension.check_authority(admin, player)
    initial = {"message": player.suspension_message}
    form = SuspensionForm(request.POST or None, initial=initial, label_suffix="")
    # The form says which way, so that sending it twice does not undo it.
    if (wanted := request.POST.get("wanted")) in ("suspend", "lift") and form.is_valid():
        try:
            previews.check(previews.posted(request), player.username)
        except previews.Outdated as outdated:
            messages.warning(request, outdated.message)
        else:
            suspension.set_suspended(admin, id, wanted == "suspend", **form.cleaned_data)
            player.refresh_from_db()
            return _done(
                request, player, _suspension_in_words(player, account_name(request, player))
            )
    name = account_name(request, player)
    title = (
        gettext("Suspend %(name)s?", name=name)
        if player.is_active
        else gettext("Lift the suspension of %(name)s?", name=name)
    )
    context = {"player": player, "previewed": previews.fingerprint(player.username)}
    note = suspension.latest_note(player)
    return render_admin(request, "admin/club/suspend.html", title, form=form, note=note, **context)


def erase(request: HttpRequest, id: int) -> HttpResponse:
    """Show what erasing a player takes, and do it once the admin has typed their name."""
    admin, player = organiser_of(request), get_object_or_404(Player, id=id)
    erasure.check(admin, player)
    fault, ticked = "", request.POST.getlist("replace")
    if request.POST.get("name", "").strip().lower() == player.username.lower():
        try:
            erased = erasure.erase(admin, id, ticked, previews.posted(request))
        except previews.Outdated as outdated:
            fault = outdated.message
        else:
            done = joined(
                [
                    gettext("The account is erased. Its games now name %(erased)s.", erased=erased),
                    in_backups(erased),
                ]
            )
            return _done(request, erased, done)
    elif request.method == "POST":
        fault = gettext("That is not this player’s name, so nothing was erased.")
    plan = erasure.plan(player)
    context = {
        "player": player,
        "plan": plan,
        "previewed": previews.fingerprint(plan),
        "fault": fault,
        "in_backups": in_backups(player),
        "ticked": ticked if request.method == "POST" else plan.likely_mentions,
    }
    title = gettext("Erase %(name)s?", name=account_name(request, player))
    return render_admin(request, "admin/club/erase.html", title, **context)


def in_backups(player: Player) -> str:
    """Say which of the site's backups hold a player, and when they will go."""
    said = []
    if goes_at := kept_backups.last_daily_goes_at(timezone.now()):
        said.append(
            gettext(
                "The last daily or weekly backup that holds them will be deleted by %(goes_at)s, "
                "if the site runs every day until then.",
                goes_at=site_date(goes_at),
            )
        )
    said += [
        ngettext(
            "The backup from before the upgrade on %(made_at)s holds them until the site has had "
            "%(count)s later upgrade, unless you delete %(file)s.",
            "The backup from before the upgrade on %(made_at)s holds them until the site has had "
            "%(count)s later upgrades, unless you delete %(file)s.",
            kept_backups.UPGRADES,
            made_at=site_date(backup.made_at),
            file=backup.file,
        )
        for backup in kept_backups.stored()
        if backup.migrations and backup.made_at > player.joined_at
    ]
    return " ".join(said) or gettext("The site keeps no backup that holds them.")


def _suspension_in_words(player: Player, name: str) -> str:
    if player.is_active:
        return gettext("%(name)s can sign in and play again.", name=name)
    if player.suspended_until:
        day = site_date(player.suspended_until)
        return gettext("%(name)s is suspended until %(day)s.", name=name, day=day)
    return gettext("%(name)s is suspended.", name=name)


def _done(request: HttpRequest, player: Player, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("admin:players_player_change", player.id)
