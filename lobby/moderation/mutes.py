"""Mutes players, and lifts their mutes."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.web.admin import note_in_history
from lobby.models import Mute

# By the value that a form sends: its label, and how long it lasts.
LENGTHS = {
    "hour": ("For an hour", timedelta(hours=1)),
    "day": ("For a day", timedelta(days=1)),
    "week": ("For a week", timedelta(weeks=1)),
    "always": ("Until it is lifted", None),
}
LIFT = "lift"


@transaction.atomic
def change(player: Player, wanted: str, by: int | None, *, by_organiser: bool = False) -> str:
    """Mute a player for one of `LENGTHS`, or `LIFT` their mute. Return a sentence that says so."""
    Player.objects.lock(player.id)
    present = Mute.objects.filter(player=player)
    if by_organiser and any(mute.holds and not mute.by_organiser for mute in present):
        raise Refusal(
            Code.FORBIDDEN, f"An admin has muted {player}, so only an admin can change that."
        )
    present.delete()
    outcome = "no longer muted"
    if wanted != LIFT:
        _, lasting = LENGTHS[wanted]
        until = timezone.now() + lasting if lasting else None
        mute = Mute.objects.create(player=player, until=until, by_organiser=by_organiser)
        outcome = f"muted {mute}"
    note_in_history(by, player, f"Now {outcome}.")
    return f"{player} is {outcome}."
