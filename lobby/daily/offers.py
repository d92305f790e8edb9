"""Runs the verbs of `lobby.tables` on a daily offer, for the routes and the pages."""

from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest

from chessdada.live.process.heartbeat import Moment
from chessdada.live.process.serving import process_of
from chessdada.players.groups import visibility
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext
from games.models import Game
from lobby.daily.models import Turn
from lobby.models import Table
from lobby.tables import finding, invitations, seating
from lobby.tables.actions import TableActions


def change(request: HttpRequest, verb: Callable[[Moment], Table]) -> Table:
    """Run a verb from a request's thread."""
    process = process_of(request)
    return process.call(process[TableActions].change(verb))


@transaction.atomic
def accept(player: int, id: str, moment: Moment) -> Table:
    """Start an offer's game. Accepting it again changes nothing."""
    finding.lock_with_host(player, id)
    if Turn.objects.of(player).filter(game=id).exists():
        return Table(id=id)
    return seating.sit(player, find(player, id, moment.now).id, moment)


@transaction.atomic
def close(player: int, id: str, moment: Moment) -> Table:
    """Withdraw one's own offer, or decline one that names the player."""
    finding.lock_with_host(player, id)
    offer = find(player, id, moment.now)
    if player == offer.invited_id:
        return invitations.decline(player, id, None, moment)
    if player != offer.host_id:
        raise Refusal(
            Code.FORBIDDEN, gettext("That offer is for anyone, so only its host can close it.")
        )
    return invitations.withdraw(player, id, moment)


def find(player: int, id: str, now: int) -> Table:
    """Return an offer that a player made or may accept, or refuse and say why it has gone."""
    viewer = visibility.viewer(player)
    if offer := finding.daily_offers(viewer, now).filter(id=id).first():
        return offer
    if Game.objects.seen_by(viewer).filter(id=id).exists():
        raise Refusal(Code.NOT_NOW, gettext("That offer has been accepted."))
    raise Refusal(
        Code.NOT_FOUND, gettext("That offer has been withdrawn or declined, or has lapsed.")
    )
