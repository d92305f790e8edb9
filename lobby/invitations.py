"""Rematches, and declining an invitation. An invitation is a private table for one named player."""

from django.db import transaction

from chessdada.live.heartbeat import Moment
from chessdada.players.models import Player
from chessdada.wire.refusal import Code, Refusal
from games import log
from games.rules.terms import Color
from lobby import online, seating
from lobby.models import Decline, Table

REMATCH_WAIT = 60 * 1000


@transaction.atomic
def rematch(player: int, game_id: str, moment: Moment) -> Table:
    """Offer a rematch, or accept the opponent's. Under both locks, two clicks make one game."""
    game = log.find(game_id)
    color = game.color_of(player)
    if color is None:
        raise Refusal(Code.FORBIDDEN, "You did not play in that game.")
    opponent = game.player_id(color.other)
    locked = Player.objects.lock(player, opponent)
    offered = Table.objects.filter(rematch_of=game).first()
    if offered and (offered.game_id or offered.host_id == player):
        return offered
    if offered:
        return seating.sit(player, offered.id, moment)
    offer = seating.Offer(
        game.room,
        game.time_control,
        "black" if color is Color.WHITE else "white",
        invite=locked[opponent].username,
    )
    table = seating.open_table(player, offer, moment)
    table.rematch_of, table.lapses_at = game, moment.now + REMATCH_WAIT
    table.save(update_fields=["rematch_of", "lapses_at"])
    return table


@transaction.atomic
def decline(player: int, table_id: str, moment: Moment) -> Table:
    table = online.find_table(table_id)
    if table.invited_id != player:
        raise Refusal(Code.FORBIDDEN, "You are not invited to that table.")
    Player.objects.lock(table.host_id)
    if Table.objects.filter(id=table.id).exclude(game=None).exists():
        raise Refusal(Code.TABLE_TAKEN, "That game has started.")
    Table.objects.filter(id=table.id).delete()
    Decline.objects.filter(host=table.host_id, at__lt=moment.now - seating.DECLINES_WITHIN).delete()
    Decline.objects.create(host_id=table.host_id, invited_id=player, at=moment.now)
    return table
