"""Suspends accounts and lifts suspensions, and decides who may do so to whom."""

from django.db import transaction

from chessdada.players import accounts
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.web.admin import note_in_history
from lobby.tables import seating


def check_authority(admin: Player, player: Player) -> None:
    """Raise a `Refusal` unless this admin may suspend or erase this player."""
    if player == admin:
        raise Refusal(Code.FORBIDDEN, "You cannot do this to your own account. Ask another admin.")
    if (player.is_staff or player.is_superuser) and not admin.is_superuser:
        raise Refusal(Code.FORBIDDEN, "Only a superuser can do this to an admin's account.")
    accounts.check_not_erased(player)


@transaction.atomic
def set_suspended(admin: Player, player_id: int, suspended: bool) -> None:
    """Suspend an account, or lift its suspension.

    Its sign-ins stop working but are kept, because a guest could not sign in again. Its daily
    games go on, so a short suspension need not cost any.
    """
    player = Player.objects.lock(player_id)[player_id]
    check_authority(admin, player)
    if player.is_active != suspended:
        return
    player.is_active = not suspended
    player.save(update_fields=["is_active"])  # This has their sockets closed.
    if suspended:
        seating.close_all(player.id)
    note_in_history(admin.id, player, "Suspended." if suspended else "Lifted the suspension.")
