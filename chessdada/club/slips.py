"""Password slips: what is on one, how they are printed, and making new ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from operator import attrgetter
from urllib.parse import urlencode

import segno
from django.db import transaction
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse

from chessdada.players.groups import authority
from chessdada.players.models import Club, Player, last_day_of_a_new_slip
from chessdada.players.names import shown_names
from chessdada.players.sign_in import first_passwords, limits
from chessdada.web.admin import note_in_history
from chessdada.web.days import site_date
from chessdada.web.viewer import Viewer

PLAYERS_PER_TRANSACTION = 25
SLIPS_PER_PIECE = 200
UNUSED = Q(has_slip_password=True, last_login=None)  # Matches those who have yet to use their slip.


@dataclass(frozen=True)
class Slip:
    name: str
    listed_name: str
    group: str
    password: str


def renewable(viewer: Viewer) -> QuerySet[Player]:
    """Return those to whom an organiser can give a new slip."""
    return authority.given_passwords(viewer).filter(is_active=True, bot=False, shut_out=False)


def expired() -> Q:
    """Return `Player.slip_has_expired` as a query's condition."""
    return Q(slip_expires_on__lt=site_date())


def has_own_password(player: Player) -> bool:
    """Say whether a new slip would take away a password that the player chose and uses."""
    return not player.has_slip_password and player.last_login is not None


def renew(players: Sequence[tuple[Player, str]], organiser: Player) -> Iterator[list[Slip]]:
    """Give players new passwords, and yield each transaction's slips. Each has a group's name."""
    for start in range(0, len(players), PLAYERS_PER_TRANSACTION):
        part = players[start : start + PLAYERS_PER_TRANSACTION]
        slips = []
        for player, group in part:  # Hashing is slow, so it comes before the transaction.
            name = shown_names.listed_name(player.username, player.full_name)
            slips.append(Slip(player.username, name, group, first_passwords.generate()))
            player.set_slip_password(slips[-1].password)
        with transaction.atomic():
            Player.objects.lock(*(player.id for player, _ in part))
            for player, _ in part:
                player.save(update_fields=["password"])
                limits.forget_failed_sign_ins(player.username)
                note_in_history(organiser.id, player, "Gave a new slip.")
        yield slips


def as_html(slips: Sequence[Slip], site: str) -> Iterator[str]:
    """Yield the slips as sheets to print, group by group. `site` is its address, if it is known."""
    club, sign_in = Club.current(), site and site + reverse("sign-in")
    last_day = last_day_of_a_new_slip()
    group_of = attrgetter("group")
    for group, theirs in groupby(sorted(slips, key=group_of), key=group_of):
        while part := list(islice(theirs, SLIPS_PER_PIECE)):
            coded = [(slip, sign_in and _code(sign_in, slip.name)) for slip in part]
            context = {"club": club, "sign_in": sign_in, "group": group, "slips": coded}
            yield render_to_string("club/slips.html", context | {"last_day": last_day})


def _code(sign_in: str, name: str) -> str:
    """Return a QR code's image. Trying every mask for the best would take eight times as long."""
    code = segno.make_qr(f"{sign_in}?{urlencode({'name': name})}", mask=0)
    return code.svg_data_uri(light="white", border=2)
