"""Makes and reads the signed links in emails. They work without a sign-in."""

from datetime import timedelta

from django.core import signing
from django.urls import reverse
from django.utils.crypto import salted_hmac

from chessdada.players import mail
from chessdada.players.models import Player

DAYS_TO_CONFIRM = 7


def to(page: str, *args: object) -> str:
    return mail.site_address() + reverse(page, args=args)


def to_confirm(player: Player) -> str:
    signed = signing.dumps([player.id, _digest(player.email)], salt="emails.confirm")
    return to("confirm-email", signed)


def to_turn_off(player: int) -> str:
    return to("stop-emails", signing.Signer(salt="emails.stop").sign_object(player))


def player_confirming(token: str) -> Player | None:
    """Return whose link this is, unless it is too old or they have changed their address since."""
    try:
        id, digest = signing.loads(token, salt="emails.confirm", max_age=timedelta(DAYS_TO_CONFIRM))
    except signing.BadSignature:
        return None
    player = Player.objects.filter(id=id).first()
    return player if player and _digest(player.email) == digest else None


def player_turning_off(token: str) -> Player | None:
    try:
        id = signing.Signer(salt="emails.stop").unsign_object(token)
    except signing.BadSignature:
        return None
    return Player.objects.filter(id=id).first()


def _digest(address: str) -> str:
    """Stand for an address in a link, which may end up in a log."""
    return salted_hmac("emails.address", address, algorithm="sha256").hexdigest()[:16]
