"""What each button of a tournament's page does.

A button's value is a method's name and its arguments, such as `take_back 2`.
"""

import inspect
from typing import Annotated, Any

from django import forms
from django.http import HttpRequest
from pydantic import Field, ValidationError, validate_call

from chessdada.live.process import process_of
from chessdada.players import accounts
from chessdada.players.models import Player
from chessdada.players.visibility import viewer_of
from chessdada.refusal import BadMessage, NotSignedIn
from chessdada.web import previews
from lobby.tournaments import entries, organising, playing, results, rounds, running, terms
from lobby.tournaments.models import Tournament
from lobby.tournaments.rules.crosstable import Result

Number = Annotated[int, Field(ge=0, le=1_000_000)]


class PlayersButtons:
    """Each public method returns a sentence to show, if what it does is not plain to see."""

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        if not isinstance(request.user, Player):
            raise NotSignedIn()
        self._id, self._me, self._viewer = tournament.id, request.user, viewer_of(request)
        self._posted, self._process = request.POST, process_of(request)
        self._previewed = previews.posted(request)

    def enter(self) -> None:
        entries.enter(self._id, [self._me], self._viewer)

    def withdraw(self) -> None:
        entries.withdraw(self._id, self._me, self._viewer)

    def sit_out(self, round: Number, sits: bool) -> None:
        entries.sit_out(self._id, round, self._me, 0 if sits else None, self._viewer)

    def ready(self, round: Number, board: Number, ready: bool) -> None:
        moment = organising.moment_of(self._process)
        playing.say_ready(self._id, round, board, self._me.id, moment, ready=ready)


class OrganisersButtons(PlayersButtons):
    def start(self) -> None:
        organising.start(self._process, self._id)

    def make_round_robin(self) -> None:
        terms.make_round_robin(self._id)

    def delete(self) -> str:
        running.delete(self._id, self._previewed)
        return "The tournament is deleted."

    def tick_in(self) -> str:
        players = list(Player.objects.named_any(self._posted.getlist("ticked")).order_by("id"))
        if not players:
            raise BadMessage("Tick at least one player.")
        entries.enter(self._id, players, self._viewer)
        return f"Players entered: {len(players)}."

    def bring_back(self, name: str) -> None:
        entries.enter(self._id, [accounts.find(name)], self._viewer)

    def take_out(self, name: str, for_good: bool) -> None:
        entries.withdraw(self._id, accounts.find(name), self._viewer, for_good=for_good)

    def give_bye(self) -> None:
        round, points = (
            self._field("bye_round", forms.IntegerField(max_value=99)),
            self._field("bye_points", forms.FloatField()),
        )
        entries.sit_out(self._id, round, self._player("bye_player"), points, self._viewer)

    def take_bye(self, round: Number, name: str) -> None:
        entries.sit_out(self._id, round, accounts.find(name), None, self._viewer)

    def keep_apart(self) -> None:
        entries.keep_apart(self._id, self._player("apart_one"), self._player("apart_other"))

    def let_meet(self, one: str, other: str) -> None:
        entries.keep_apart(self._id, accounts.find(one), accounts.find(other), apart=False)

    def pair(self, round: Number, allow_rematches: bool) -> None:
        rounds.pair(self._id, round, self._me.id, allow_rematches=allow_rematches)

    def set_deadline(self, round: Number) -> None:
        deadline = self._field("deadline", forms.DateTimeField(required=False))
        rounds.set_deadline(self._id, round, terms.checked_moment(deadline, "deadline"))

    def swap(self, round: Number) -> None:
        one, other = self._player("swap_one"), self._player("swap_other")
        rounds.swap(self._id, round, one, other, self._previewed)

    def take_back(self, round: Number) -> str:
        rounds.take_back(self._id, round, self._previewed)
        return f"Round {round} is taken back."

    def set_rounds(self) -> None:
        rounds.set_rounds(self._id, self._field("rounds", forms.IntegerField()))

    def result(
        self, round: Number, board: Number, result: Result, white: str, black: str, was: str
    ) -> None:
        shown = results.Shown(white, black, "" if was == "none" else was)
        results.type_result(self._id, round, board, result, self._me, shown=shown)

    def confirm(self) -> str:
        return f"Results rated: {results.confirm(self._id, self._me, self._previewed)}."

    def hold(self, held: bool) -> None:
        running.hold(self._id, held)

    def end_all_games(self) -> None:
        organising.end_all_games(self._process, self._id, self._previewed)

    def start_again(self) -> None:
        running.start_again(self._id, self._previewed)

    def finish(self) -> None:
        running.finish(self._id, organising.moment_of(self._process), self._me.id, self._previewed)

    def _player(self, field: str) -> Player:
        if not (name := self._posted.get(field)):
            raise BadMessage("Choose the players first.")
        return accounts.find(name)

    def _field(self, name: str, field: forms.Field) -> Any:
        try:
            return field.clean(self._posted.get(name))
        except forms.ValidationError as error:
            raise BadMessage(" ".join(error.messages)) from None


def press(request: HttpRequest, tournament: Tournament) -> str | None:
    """Do what the pressed button says, or raise a `Refusal`."""
    name, *arguments = request.POST.get("do", "").split() or [""]
    if not hasattr(PlayersButtons, name):
        tournament.check_organiser(viewer_of(request))
    method = getattr(OrganisersButtons(request, tournament), name, None)
    if name.startswith("_") or not inspect.ismethod(method):
        raise BadMessage("There is no such button. Reload the page.")
    try:
        said: str | None = validate_call(method)(*arguments)
    except ValidationError:
        raise BadMessage("There is no such button. Reload the page.") from None
    return said
