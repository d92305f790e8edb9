"""The views behind the buttons of a tournament's page. Each returns to that page."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from chessdada.live.process.serving import process_of
from chessdada.players import accounts
from chessdada.players.groups.visibility import viewer_of
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Code, NotSignedIn, Refusal
from chessdada.web import previews
from chessdada.words import gettext
from lobby.tournaments import director, entries, results, rounds, running, terms
from lobby.tournaments.already_recorded import MayBeRecorded
from lobby.tournaments.models import Tournament


class Press:
    """One press of a button. Its fields are those of the page's form and of the button's URL."""

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        if not isinstance(request.user, Player):
            raise NotSignedIn()
        self.request, self.tournament, self.id = request, tournament, tournament.id
        self.by, self.viewer, self.process = request.user, viewer_of(request), process_of(request)
        self.previewed, self.fields = previews.posted(request), request.POST.dict()
        self.fields |= request.GET.dict()

    def clean(self, name: str, field: forms.Field) -> Any:
        try:
            return field.clean(self.fields.get(name))
        except forms.ValidationError as error:
            raise BadMessage(" ".join(error.messages)) from None

    def says(self, name: str) -> bool:
        return bool(self.clean(name, forms.BooleanField(required=False)))

    def player(self, field: str) -> Player:
        """Return the player whom a field names. Only an organiser can name someone else."""
        if not (name := self.fields.get(field)):
            raise BadMessage(gettext("Choose the players first."))
        if name != self.by.username:
            self.tournament.check_organiser(self.viewer)
        return accounts.find(name)


def view_of(act: Callable[..., str | None], *, for_players: bool) -> Callable[..., HttpResponse]:
    """Return the view for a button that does `act`, which may return a sentence to show."""

    def view(request: HttpRequest, id: str, **parts: int) -> HttpResponse:
        before = Tournament.objects.find(id, viewer_of(request))
        if request.method != "POST":
            return redirect(before)
        try:
            if not for_players:
                before.check_organiser(viewer_of(request))
            if said := act(Press(request, before), **parts):
                messages.success(request, said)
        except MayBeRecorded as question:
            return redirect(f"{question.board.get_absolute_url()}?result={question.result}")
        except Refusal as refusal:
            if refusal.code is not Code.NO_PAIRING:  # The page explains a dead end by itself.
                messages.error(request, refusal.message)
        if (after := Tournament.objects.filter(id=id).first()) is None:
            return redirect("tournaments")
        if game := request.POST.get("page_game"):
            return redirect(reverse("tournament-beside-game", args=[id], query={"game": game}))
        has_moved_on = (after.status, after.round) != (before.status, before.round)
        query = "" if has_moved_on else request.POST.get("page_query", "")
        return redirect(f"{after.get_absolute_url()}?{query}".rstrip("?"))

    return view


def enter(press: Press) -> None:
    entries.enter(press.id, [press.player("player")], press.viewer)


def withdraw(press: Press) -> None:
    entries.withdraw(press.id, press.player("player"), press.viewer, for_good=press.says("remove"))


def bye(press: Press) -> None:
    """Book a bye, or take it back if no points are given."""
    round = press.clean("bye_round", forms.IntegerField())
    points = press.clean("bye_points", forms.FloatField(required=False))
    duty = points is not None and press.says("bye_duty")
    entries.sit_out(press.id, round, press.player("bye_player"), points, press.viewer, duty=duty)


def ready(press: Press, round: int, number: int) -> None:
    moment = director.moment_of(press.process)
    running.say_ready(press.id, round, number, press.by.id, moment, ready=not press.says("undo"))


def tick_in(press: Press) -> str:
    players = list(Player.objects.named_any(press.request.POST.getlist("ticked")).order_by("id"))
    if not players:
        raise BadMessage(gettext("Tick at least one player."))
    entries.enter(press.id, players, press.viewer)
    return gettext("Players entered: %(number)s.", number=len(players))


def delete_entry(press: Press) -> None:
    entries.delete_entry(press.id, press.player("player"))


def rename(press: Press) -> None:
    terms.rename(press.id, press.fields.get("new_name", ""))


def keep_apart(press: Press) -> None:
    one, other = press.player("apart_one"), press.player("apart_other")
    entries.keep_apart(press.id, one, other, apart=not press.says("undo"))


def start(press: Press) -> None:
    running.start(press.id, director.moment_of(press.process))
    director.direct_now(press.process, press.id)


def switch_system(press: Press) -> None:
    terms.switch_system(press.id)


def delete(press: Press) -> str:
    running.delete(press.id, press.previewed)
    return gettext("The tournament is deleted.")


def pair(press: Press, round: int) -> None:
    rounds.pair(press.id, round, press.by.id, allow_rematches=press.says("rematches"))


def set_deadline(press: Press, round: int) -> None:
    deadline = press.clean("deadline", forms.DateTimeField(required=False))
    rounds.set_deadline(press.id, round, terms.checked_moment(deadline, "deadline"))


def set_time(press: Press) -> None:
    number = press.clean("timed_round", forms.IntegerField())
    time = None if press.says("undo") else press.clean("round_time", forms.DateTimeField())
    rounds.set_time(press.id, number, time)
    director.direct_now(press.process, press.id)


def swap(press: Press, round: int) -> None:
    one, other = press.player("swap_one"), press.player("swap_other")
    rounds.swap(press.id, round, one, other, press.previewed)


def take_back(press: Press, round: int) -> str:
    rounds.take_back(press.id, round, press.previewed)
    return gettext("Round %(round)s is taken back.", round=round)


def set_rounds(press: Press) -> None:
    rounds.set_rounds(press.id, press.clean("rounds", forms.IntegerField(required=False)))


def limit_absences(press: Press) -> str:
    field = forms.IntegerField(min_value=0, max_value=terms.MAX_ROUNDS, required=False)
    terms.limit_absences(press.id, press.clean("absence_limit", field))
    return gettext("The limit is saved, and the table follows it.")


def result(press: Press, round: int, number: int) -> None:
    typed, shown = press.clean("result", forms.CharField()), results.Shown.posted(press.fields)
    results.type_result(press.id, round, number, typed, press.by, shown=shown)


def confirm(press: Press) -> str:
    return gettext(
        "Results rated: %(number)s.", number=results.confirm(press.id, press.by, press.previewed)
    )


def hold(press: Press) -> None:
    running.hold(press.id, not press.says("undo"))


def end_all_games(press: Press) -> None:
    running.end_all_games(press.id, press.previewed)
    director.direct_now(press.process, press.id)


def start_again(press: Press) -> None:
    running.start_again(press.id, press.previewed)


def finish(press: Press) -> None:
    running.finish(press.id, director.moment_of(press.process), press.by.id, press.previewed)
