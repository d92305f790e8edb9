"""A form field for a player's name."""

from typing import Any

from django import forms

from chessdada.players.models import Player


class PlayerField(forms.CharField):
    """Takes a name in any letter case, and cleans it to that `Player`, or None if it is blank."""

    def clean(self, value: Any) -> Player | None:
        name = super().clean(value)
        player = Player.objects.named(name).first()
        if name and player is None:
            raise forms.ValidationError("Nobody has this name.")
        return player
