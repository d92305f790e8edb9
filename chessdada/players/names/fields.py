"""A form field for a player's name."""

from typing import Any

from django import forms

from chessdada.players.models import Player
from chessdada.players.names import directory
from chessdada.refusal import Refusal
from chessdada.web.viewer import Sight, Viewer

_SEES_ALL = Viewer(sight=Sight(groups=None, full_names=None))


class PlayerField(forms.CharField):
    """Takes a name in any letter case, and cleans it to that `Player`, or None if it is blank.

    It is for admins, who see every full name, and so it takes those too.
    """

    def clean(self, value: Any) -> Player | None:
        if not (name := super().clean(value)):
            return None
        try:
            return Player.objects.named(directory.handle_meant(_SEES_ALL, name, "player")).first()
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
