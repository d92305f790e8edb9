"""The form on which an organiser makes or changes a series."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from chessdada.words import Number, gettext, gettext_lazy
from lobby.series.editing import MAX_NAME, MAX_PLACES, MAX_POINTS, MAX_TOURNAMENTS, SeriesTerms
from lobby.series.exports import PLACES
from lobby.series.models import Series
from lobby.tournaments.rules.fractions import in_decimals

USUAL_PLACE_POINTS = "10, 8, 6, 5, 4, 3, 2, 1"


class IdsField(forms.MultipleChoiceField):
    """Takes any ids, since saving checks them and says what is wrong."""

    def valid_value(self, value: str) -> bool:
        return True


class SeriesForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME)
    tournaments = IdsField(required=False)
    by_place = forms.BooleanField(required=False)
    place_points = forms.CharField(
        label=gettext_lazy("Points for first place, second place and so on"),
        required=False,
        initial=USUAL_PLACE_POINTS,
        help_text=gettext_lazy(
            "Lower places earn nothing. Players who share a place share its points."
        ),
    )
    best = forms.IntegerField(
        label=gettext_lazy("How many of a player’s best results count"),
        min_value=1,
        max_value=MAX_TOURNAMENTS,
        required=False,
        widget=forms.NumberInput({"placeholder": gettext_lazy("All")}),
    )

    def __init__(self, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, label_suffix="")

    def clean_place_points(self) -> list[float]:
        if not self.cleaned_data["by_place"]:
            return []
        text = self.cleaned_data["place_points"]
        # Among numbers that have spaces between them, `7,5` could be one number or two.
        if re.search(r"\d,\d", text) and re.search(r"[\s;]", text):
            raise forms.ValidationError(
                gettext("Put a space after each comma, and write a half as 7.5.")
            )
        words = re.findall(r"[^\s,;]+", text.replace("½", ".5"))
        if not words or not all(re.fullmatch(r"[0-9]*\.?[0-9]+", word) for word in words):
            raise forms.ValidationError(
                gettext(
                    "Type numbers, such as %(usual_place_points)s.",
                    usual_place_points=USUAL_PLACE_POINTS,
                )
            )
        points = [float(word) for word in words]
        if len(points) > MAX_PLACES or max(points) > MAX_POINTS:
            raise forms.ValidationError(
                gettext(
                    "Up to %(max_places)s places can each earn up to %(max_points)s points.",
                    max_places=MAX_PLACES,
                    max_points=Number(MAX_POINTS),
                )
            )
        return points

    def terms(self) -> SeriesTerms:
        return SeriesTerms.model_validate(self.cleaned_data)


def fields_of(series: Series) -> dict[str, Any]:
    """Return the values with which the form shows a stored series."""
    points = (in_decimals(each, PLACES) for each in series.place_points)
    return {
        "name": series.name,
        "tournaments": list(series.events.values_list("tournament", flat=True)),
        "best": series.best,
        "by_place": bool(series.place_points),
        "place_points": ", ".join(points) or USUAL_PLACE_POINTS,
    }
