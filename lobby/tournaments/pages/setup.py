"""The page that sets up a tournament: from a preset, as a copy of another, or by changing one."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chessdada.players.groups import authority
from chessdada.players.groups.visibility import viewer_of
from chessdada.refusal import Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import Text, gettext, gettext_lazy, pgettext
from games.rules.terms import MAX_DAYS, MAX_INCREMENT_SECONDS, MAX_INITIAL_SECONDS, USUAL_DAYS
from lobby.models import Room
from lobby.series.editing import add_copy
from lobby.tournaments import entries, schemas, systems, terms
from lobby.tournaments.models import Tournament, posted_or_new_id
from lobby.tournaments.play import WAYS
from lobby.tournaments.rules.tiebreaks import TIEBREAKS
from lobby.tournaments.systems import SYSTEMS

TIEBREAK_FIELDS = [f"tiebreak_{place}" for place in range(1, terms.MAX_TIEBREAKS + 1)]
RECURRING = {
    "": gettext_lazy("After the break"),
    1: gettext_lazy("A day later"),
    7: gettext_lazy("A week later"),
    14: gettext_lazy("Two weeks later"),
}
CHOICES = {"systems": SYSTEMS, "ways": WAYS}


class Preset(NamedTuple):
    about: Text
    fields: dict[str, Any]


USUAL = {
    **{"rated": True, "guests": True, "rounds": 5, "minutes": 30, "clock": 5, "increment": 3},
    **{"days": USUAL_DAYS, "rematch_after": 4, "bye_points": 1.0},
    **{name: getattr(Tournament(), name) for name in terms.SHARES},
    **{"break_seconds": 30, "wait_seconds": 60, "system": "swiss", "play": "live"},
}
PRESETS = {
    "blitz": Preset(
        gettext_lazy("Five rounds of 3+2, online"),
        {"name": gettext_lazy("Club blitz night"), "clock": 3, "increment": 2},
    ),
    "swiss": Preset(
        gettext_lazy("Five rounds, on real boards"),
        {"name": gettext_lazy("Club Swiss"), "play": "board"},
    ),
    "ladder": Preset(
        gettext_lazy("Whoever comes is paired, all season"),
        {"name": gettext_lazy("Club ladder"), "system": systems.LADDER.key, "play": "board"},
    ),
    "lesson": Preset(
        gettext_lazy("Half an hour, unrated, with no waiting"),
        {"name": gettext_lazy("A lesson"), "system": "arena", "rated": False, "increment": 0},
    ),
    "season": Preset(
        gettext_lazy("All play all, on real boards"),
        {"name": gettext_lazy("Club championship"), "system": "round_robin", "play": "board"},
    ),
    "daily": Preset(
        gettext_lazy("All play all, at three days a move"),
        {"name": gettext_lazy("Daily championship"), "system": "round_robin", "play": "daily"},
    ),
}


class MinuteField(forms.DateTimeField):
    """A date and time, which a page shows to the minute."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def prepare_value(self, value: Any) -> Any:
        shown = super().prepare_value(value)
        return shown.replace(second=0) if isinstance(shown, datetime) else shown


class SetupForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=terms.MAX_NAME)
    system = forms.ChoiceField(choices=[(key, key) for key in SYSTEMS])
    play = forms.ChoiceField(choices=[(key, key) for key in WAYS])
    rounds = forms.IntegerField(
        label=gettext_lazy("Rounds"), min_value=1, max_value=terms.MAX_ROUNDS, required=False
    )
    open_rounds = forms.IntegerField(
        label=gettext_lazy("Rounds (optional)"),
        min_value=1,
        max_value=terms.MAX_ROUNDS,
        required=False,
    )
    top_value = forms.IntegerField(
        label=gettext_lazy("Value of first place"),
        min_value=1,
        max_value=terms.MAX_TOP_VALUE,
        required=False,
        widget=forms.NumberInput({"placeholder": gettext_lazy("1½ × the players")}),
    )
    absence_share = forms.CharField(
        label=gettext_lazy("Share of own value for an absence"), required=False
    )
    bye_share = forms.CharField(label=gettext_lazy("Share for the bye"), required=False)
    duty_share = forms.CharField(label=gettext_lazy("Share for club duty"), required=False)
    absence_limit = forms.IntegerField(
        label=gettext_lazy("Absences that earn points"),
        min_value=0,
        max_value=terms.MAX_ROUNDS,
        required=False,
        widget=forms.NumberInput({"placeholder": gettext_lazy("All")}),
    )
    rematch_after = forms.IntegerField(
        label=gettext_lazy("Rounds before a rematch"),
        min_value=0,
        max_value=terms.MAX_REMATCH_AFTER,
        required=False,
    )
    double = forms.BooleanField(label=gettext_lazy("Everyone meets twice"), required=False)
    minutes = forms.IntegerField(
        label=gettext_lazy("Lasts for (minutes)"),
        min_value=1,
        max_value=terms.MAX_MINUTES,
        required=False,
    )
    clock = forms.FloatField(
        label=gettext_lazy("Minutes each"), min_value=0, max_value=MAX_INITIAL_SECONDS // 60
    )
    increment = forms.IntegerField(
        label=gettext_lazy("Extra seconds a move"), min_value=0, max_value=MAX_INCREMENT_SECONDS
    )
    days = forms.IntegerField(
        label=gettext_lazy("Days a move"), min_value=1, max_value=MAX_DAYS, required=False
    )
    rated = forms.BooleanField(label=gettext_lazy("The games are rated"), required=False)
    starts_at = MinuteField(label=gettext_lazy("Starts (optional)"), required=False)
    guests = forms.BooleanField(label=gettext_lazy("Guests may enter"), required=False)
    first_color = forms.ChoiceField(
        label=gettext_lazy("Number 1 starts with"),
        required=False,
        choices=[
            ("", gettext_lazy("The usual")),
            ("white", gettext_lazy("White")),
            ("black", gettext_lazy("Black")),
        ],
    )
    break_seconds = forms.IntegerField(
        label=gettext_lazy("Break (seconds)"), min_value=0, max_value=terms.MAX_BREAK_SECONDS
    )
    bye_points = forms.FloatField(
        label=gettext_lazy("Points for the odd player’s bye"),
        required=False,
        widget=forms.Select(choices=[(1.0, "1"), (0.5, "½"), (0.0, "0")]),
    )
    wait_seconds = forms.IntegerField(
        label=gettext_lazy("Wait for a no-show (seconds)"),
        min_value=terms.MIN_WAIT_SECONDS,
        max_value=terms.MAX_WAIT_SECONDS,
    )

    def __init__(self, request: HttpRequest, viewer: Viewer, initial: dict[str, Any]) -> None:
        super().__init__(request.POST or None, initial=USUAL | initial, label_suffix="")
        everyone = [("", gettext("Everyone"))] if viewer.organises_site else []
        groups = authority.organised(viewer).values_list("slug", "name")
        rooms = Room.objects.seen_by(viewer).values_list("slug", "name")
        self.fields["group"] = forms.ChoiceField(
            label=pgettext("whom a tournament is for", "For"),
            required=False,
            choices=[*everyone, *groups],
        )
        self.fields["room"] = forms.ChoiceField(
            label=gettext("Room"), required=False, choices=[("", gettext("The usual")), *rooms]
        )
        named = [(code, tiebreak.name) for code, tiebreak in TIEBREAKS.items()]
        for place, name in enumerate(TIEBREAK_FIELDS, 1):
            choices = [
                ("", gettext("The usual ones") if place == 1 else pgettext("no tie-break", "None")),
                *named,
            ]
            self.fields[name] = forms.ChoiceField(
                label=gettext("Tie-break %(place)s", place=place), choices=choices, required=False
            )
        days = initial.get("days_between_rounds", "")  # The API can set any number.
        self.fields["days_between_rounds"] = forms.ChoiceField(
            label=gettext("The next round starts"),
            required=False,
            choices=list(
                (
                    RECURRING
                    | {days: RECURRING.get(days, gettext("%(days)s days later", days=days))}
                ).items()
            ),
        )
        for field in self.fields.values():  # The page carries the values that it was drawn with.
            field.show_hidden_initial = True

    @property
    def hidden_initials(self) -> list[str]:
        """What the radio buttons were drawn with. Django adds this only to a field drawn whole."""
        return [self[name].as_hidden(only_initial=True) for name in ("system", "play")]

    def changes(self) -> dict[str, Any]:
        """Return the fields that were changed on the page. The tie-breaks change as one list."""
        changed = set(self.changed_data)
        if changed.intersection(TIEBREAK_FIELDS):
            changed.update(TIEBREAK_FIELDS)
        return {name: self.cleaned_data[name] for name in changed}


def _as_terms(fields: dict[str, Any]) -> terms.Terms:
    typed = {name: None if value == "" else value for name, value in fields.items()}
    typed["bye_points"] = 1 if typed.get("bye_points") is None else typed["bye_points"]
    typed["initial"] = round(float(fields["clock"]) * 60)
    typed["tiebreaks"] = [typed[name] for name in TIEBREAK_FIELDS if typed.get(name)] or None
    if "open_rounds" in SYSTEMS[fields["system"]].settings:
        typed["rounds"] = typed.get("open_rounds")
    if way := SYSTEMS[fields["system"]].only_way:
        typed["play"] = way.key
    if "clock" not in WAYS[str(typed["play"])].settings:  # A hidden field must not be refused.
        typed["initial"] = typed["initial"] or 60 * USUAL["clock"]
    return terms.Terms.model_validate(typed)


def create(request: HttpRequest) -> HttpResponse:
    authority.check_organiser(viewer := viewer_of(request))
    theirs = schemas.described().seen_by(viewer).organised_by(viewer).order_by("-created_at")
    preset = "" if "copy" in request.GET else request.GET.get("preset", "blitz")
    copied = theirs.find(request.GET["copy"], viewer) if "copy" in request.GET else None
    if copied:
        initial = _fields_of(copied) | {"starts_at": None, "first_color": ""}
    else:
        initial = PRESETS.get(preset, PRESETS["blitz"]).fields | {"group": request.GET.get("group")}
    initial["name"] = request.GET.get("name") or initial["name"]
    id = posted_or_new_id(request.POST.get("id", ""))
    context: dict[str, Any] = {
        "presets": PRESETS,
        "preset": preset,
        "last": theirs.first(),
        "id": id,
    }
    context["same_players"] = entries.still_in(copied).count() if copied else 0

    def save(form: SetupForm) -> str:
        made = terms.create(_as_terms(form.cleaned_data), viewer, id)
        made.check_organiser(viewer)  # The form's id may be that of an existing tournament.
        if copied and "outside_series" not in request.POST:
            add_copy(copied.id, made.id)
        if copied and "same_players" in request.POST:
            entries.enter_those_of(made.id, copied, viewer)
        return made.id

    return _page(request, initial, save, context)


def edit(request: HttpRequest, id: str) -> HttpResponse:
    tournament = schemas.described().find(id, viewer := viewer_of(request))
    tournament.check_organiser(viewer)

    def save(form: SetupForm) -> str:
        def new_terms() -> terms.Terms:
            stored = _fields_of(schemas.described().get(id=id))
            return _as_terms(USUAL | stored | form.changes())

        terms.change(id, new_terms, viewer)
        return id

    return _page(request, _fields_of(tournament), save, {"tournament": tournament})


def _fields_of(tournament: Tournament) -> dict[str, Any]:
    given = {
        name: value
        for name, value in vars(schemas.tournament(tournament)).items()
        if value is not None
    }
    system = systems.of(tournament)
    if tuple(tournament.tiebreaks) != system.usual_tiebreaks:
        given |= dict(zip(TIEBREAK_FIELDS, tournament.tiebreaks, strict=False))
    given |= {name: getattr(tournament, name) for name in terms.SHARES}
    if "open_rounds" in system.settings:
        given["open_rounds"] = tournament.rounds
    if "rounds" not in system.settings:
        given["rounds"] = USUAL["rounds"]
    if tournament.room == terms.usual_room(tournament.rated, tournament.group_id):
        given["room"] = ""  # The usual room then follows a change of the terms.
    return given | {"clock": USUAL["clock"] if tournament.days else f"{tournament.initial / 60:g}"}


def _page(
    request: HttpRequest,
    initial: dict[str, Any],
    save: Callable[[SetupForm], str],
    context: dict[str, Any],
) -> HttpResponse:
    form = SetupForm(request, viewer_of(request), initial)
    if form.is_valid():
        try:
            if "starts_at" in form.changed_data:
                terms.check_not_past(form.cleaned_data["starts_at"], "starts_at")
            return redirect("tournament", save(form))
        except Refusal as refusal:
            field = "clock" if refusal.field == "initial" else refusal.field
            form.add_error(field if field in form.fields else None, refusal.message)
    return render(request, "tournaments/setup.html", context | {"form": form} | CHOICES)
