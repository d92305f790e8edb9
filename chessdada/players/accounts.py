"""Making guests, registering, checking a password and changing an email or a full name."""

import logging
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from anyascii import anyascii
from axes.handlers.proxy import AxesProxyHandler
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import check_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from chessdada.db.text import storable
from chessdada.live.feed.changes import publish
from chessdada.players.models import ERASED_PREFIX, NAME, NAME_RULE, Club, Player
from chessdada.players.sign_in import limits
from chessdada.players.site_settings import club
from chessdada.players.topics import NAMES
from chessdada.refusal import BadMessage, Code, NotSignedIn, Refusal
from chessdada.words import gettext

logger = logging.getLogger(__name__)

RESERVED_NAMES = ("admin", "ai", "open", "computer", "console")
GUEST_PREFIX = "Guest"


def find(name: str) -> Player:
    player = Player.objects.named(name).first()
    if player is None:
        raise Refusal(
            Code.NOT_FOUND, gettext("There is no player called “%(name)s”.", name=name[:40])
        )
    return player


def check_not_erased(player: Player) -> None:
    if player.erased_at:
        raise Refusal(Code.FORBIDDEN, gettext("This account has been erased for good."))


def create_guest(request: HttpRequest) -> Player:
    """Make a guest, unless the request's address has made too many players."""
    club.check_guests()
    limits.count_new_player(request)
    digits = 6
    while True:
        number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
        with suppress(IntegrityError), transaction.atomic():
            return Player.objects.create_user(f"{GUEST_PREFIX}{number}", guest=True)
        digits += 1


def register(
    request: HttpRequest, name: str, password: str, email: str, guest: Player | None
) -> Player:
    """Open an account. Given a guest, it is that guest under a new name, with all they had."""
    club.check_self_registration()
    account = new_account(name, password, email)
    if guest is None:
        limits.count_new_player(request)
    account.set_password(password)
    account.self_registered = True
    try:
        with transaction.atomic():
            # The site may have closed while the password was hashed, or be closing now.
            Club.objects.select_for_update().first()
            club.check_self_registration()
            if guest is None:
                account.save()
                return account
            fields = {"username": name, "email": account.email, "password": account.password}
            guest.publish_name(name)
            publish(NAMES())
            still_a_guest = Player.objects.filter(id=guest.id, guest=True)
            if not still_a_guest.update(guest=False, self_registered=True, **fields):
                raise Refusal(
                    Code.FORBIDDEN, gettext("You already have an account. Sign out first.")
                )
            return Player.objects.get(id=guest.id)
    except IntegrityError:
        raise Refusal(Code.NAME_TAKEN, gettext("That name is taken."), "name") from None


def new_account(name: str, password: str, email: str) -> Player:
    """Check what someone has chosen, and return an unsaved account that has no password yet."""
    check_name(name)
    if Player.objects.named(name).exists():
        raise Refusal(Code.NAME_TAKEN, gettext("That name is taken."), "name")
    account = Player(username=name, email=email.strip())
    check_email(account.email)
    with _field("password", password):
        validate_password(password, account)
    return account


def authenticate(request: HttpRequest, name: str, password: str) -> Player:
    name, player = anyascii(name).strip(), None  # Léa will type her username with its accent.
    if " " in name:
        raise NotSignedIn(
            gettext("Type your username, which has no spaces, and not your full name.")
        )
    if re.match(NAME, name) and storable(password):
        # Only two threads check passwords, so guesses sent in parallel cannot outrun this count.
        if settings.AXES_ENABLED and not AxesProxyHandler.is_allowed(request, {"username": name}):
            raise Refusal(Code.RATE_LIMITED, limits.LOCKED_OUT)
        player = auth.authenticate(request, username=name, password=password)
        # The last try that is allowed gets its own answer, not the lock-out page.
        if vars(request).pop("axes_locked_out", False):
            logger.warning("Sign-ins with one name from %s now wait.", limits.address(request))
        if player is None:
            _explain_a_right_password(name, password)
    if not isinstance(player, Player):
        raise NotSignedIn(gettext("That name and password do not match."))
    return player


def confirm_password(request: HttpRequest, player: Player, password: str) -> None:
    """Refuse a signed-in player who does not give their password again."""
    try:
        authenticate(request, player.username, password)
    except NotSignedIn:
        raise BadMessage(gettext("That is not your password."), "password") from None


def change_email(request: HttpRequest, player: Player, email: str, password: str) -> None:
    """Change a player's email. It needs their password, since the email can reset that."""
    check_email(email)
    confirm_password(request, player, password)
    Player.objects.filter(id=player.id).update(email=email)


@transaction.atomic
def change_full_name(player_id: int, text: str, *, by_organiser: bool) -> None:
    """Change a full name. A player cannot change one that an organiser has set."""
    player = Player.objects.lock(player_id)[player_id]
    check_not_erased(player)
    if player.named_by_organiser and not by_organiser:
        raise Refusal(
            Code.FORBIDDEN, gettext("An organiser set your full name, so ask them to change it.")
        )
    player.set_full_name(text, by_organiser=by_organiser)
    player.save(update_fields=["full_name"])


def check_name(name: str) -> None:
    """Refuse a name that no account may have, even if it is free."""
    if name.lower() in RESERVED_NAMES or name.lower().startswith(ERASED_PREFIX.lower()):
        raise BadMessage(gettext("The name “%(name)s” is reserved.", name=name), "name")
    if not re.match(NAME, name):
        raise BadMessage(NAME_RULE, "name")
    if name.lower().startswith(GUEST_PREFIX.lower()):
        raise BadMessage(gettext("Only guests’ names start with “guest”."), "name")


def check_email(email: str) -> None:
    with _field("email", email):
        Player._meta.get_field("email").clean(email, None)


def _explain_a_right_password(name: str, password: str) -> None:
    """Say why an account cannot sign in, but only to someone who knows its password."""
    player = Player.objects.named(name).first()
    if player is None or (player.is_active and not player.slip_has_expired):
        return
    if check_password(password, player.password):
        raise NotSignedIn(
            gettext(
                "This slip was not used in time, and has expired. Ask your organiser for a new one."
            )
            if player.is_active
            else gettext("This account is suspended. Ask one of the site’s admins.")
        )


@contextmanager
def _field(field: str, value: str) -> Iterator[None]:
    """Turn what Django's validators say of a field into a refusal."""
    if not storable(value):
        raise BadMessage(gettext("This contains a character that cannot be used."), field)
    try:
        yield
    except ValidationError as error:
        raise BadMessage(" ".join(error.messages), field) from None
