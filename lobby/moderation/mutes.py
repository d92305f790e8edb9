"""Mutes players, and lifts their mutes."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.web.admin import note_in_history
from chessdada.words import gettext, gettext_lazy, in_english
from lobby.models import Mute

# By the value that a form sends: its label, and how long it lasts.
LENGTHS = {
    "hour": (gettext_lazy("For an hour"), timedelta(hours=1)),
    "day": (gettext_lazy("For a day"), timedelta(days=1)),
    "week": (gettext_lazy("For a week"), timedelta(weeks=1)),
    "always": (gettext_lazy("Until it is lifted"), None),
}
LIFT = "lift"


@transaction.atomic
def change(player: Player, wanted: str, by: int | None, *, by_organiser: bool = False) -> str:
    """Mute a player for one of `LENGTHS`, or `LIFT` their mute. Return a sentence that says so."""
    Player.objects.lock(player.id)
    present = Mute.objects.filter(player=player)
    if by_organiser and any(mute.holds and not mute.by_organiser for mute in present):
        raise Refusal(
            Code.FORBIDDEN,
            gettext(
                "An admin has muted %(player)s, so only an admin can change that.", player=player
            ),
        )
    present.delete()
    outcome = gettext("No longer muted.")
    if wanted != LIFT:
        _, lasting = LENGTHS[wanted]
        until = timezone.now() + lasting if lasting else None
        mute = Mute.objects.create(player=player, until=until, by_organiser=by_organiser)
        outcome = mute.in_words
    note_in_history(by, player, in_english(outcome))
    return f"{player}: {outcome}"
