"""Invitations and rematches, which are private tables for one named player, and closing them."""

from django.db import transaction

from chessdada.live.process.heartbeat import Moment
from chessdada.players import accounts
from chessdada.players.groups import visibility
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext, gettext_lazy
from games.models import find_game
from games.rules.terms import Color, TimeControl
from lobby.models import Decline, Table
from lobby.moderation import blocks
from lobby.tables import finding, news, seating, writing

REMATCH_WAIT_MS = 60 * 1000
# Why an invitation may be declined, and how its host is told. The keys are Lichess's.
REASONS = {
    "generic": gettext_lazy("Not this time."),
    "later": gettext_lazy("Not just now. Ask again later."),
    "toofast": gettext_lazy("That is too fast. Ask for a slower game."),
    "tooslow": gettext_lazy("That is too slow. Ask for a faster game."),
    "timecontrol": gettext_lazy("Not at that time control. Ask with another."),
    "rated": gettext_lazy("Ask for a rated game instead."),
    "casual": gettext_lazy("Ask for an unrated game instead."),
    "standard": gettext_lazy("Only standard chess."),
    "variant": gettext_lazy("Not that kind of chess."),
    "nobot": gettext_lazy("Not against a bot."),
    "onlybot": gettext_lazy("Only against bots."),
}


@transaction.atomic
def open_once(host: int, offer: seating.Offer, moment: Moment) -> Table:
    """Open a table, or return the host's waiting one that has the same terms."""
    invited = None if offer.invite is None else accounts.find(offer.invite)
    Player.objects.lock(host, *([invited.id] if invited else []))
    standing = finding.tables().filter(host=host, invited=invited, rematch_of=None)
    sent = offer.among(standing.exclude(lapses_at__lte=moment.now))
    return sent or seating.open_table(host, offer, moment)


@transaction.atomic
def rematch(player: int, game_id: str, moment: Moment) -> Table:
    """Offer a rematch, or accept the opponent's. Under both locks, two clicks make one game."""
    game = find_game(game_id)
    color = game.color_of(player)
    if color is None:
        raise game.refusal_of_an_outsider(gettext("You did not play in that game."))
    if game.is_recorded:
        raise Refusal(
            Code.FORBIDDEN, gettext("That game was played away from the site. Invite them.")
        )
    if not isinstance(game.time_control, TimeControl):
        raise Refusal(Code.FORBIDDEN, gettext("That was a daily game. Offer them another."))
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
        fen=game.initial_fen,
    )
    table = seating.new_table(player, offer, moment)
    table.rematch_of, table.lapses_at = game, moment.now + REMATCH_WAIT_MS
    writing.add_table(table)
    return table


@transaction.atomic
def decline(player: int, table_id: str, reason: str | None, moment: Moment) -> Table:
    """Decline an invitation, and remember that for a while. An unknown reason counts as none."""
    table = finding.find_table(table_id, visibility.viewer(player))
    if table.invited_id != player:
        raise Refusal(Code.FORBIDDEN, gettext("You are not invited to that table."))
    Player.objects.lock(table.host_id)
    if finding.find_table(table_id).game_id:  # Only now can it not change.
        raise Refusal(Code.TABLE_TAKEN, gettext("That game has started."))
    writing.remove_table(table.id)
    if table.days:  # The host of a live invitation is waiting, and is told on their socket.
        news.tell_declined(table, player)
    reason = reason.lower() if reason and reason.lower() in REASONS else "generic"
    Decline.objects.filter(
        host=table.host_id, at__lt=moment.now - seating.DECLINES_WITHIN_MS
    ).delete()
    Decline.objects.create(
        host_id=table.host_id, invited_id=player, table=table.id, reason=reason, at=moment.now
    )
    return table


@transaction.atomic
def withdraw(host: int, table_id: str, moment: Moment) -> Table:
    Player.objects.lock(host)
    table = finding.find_table(table_id)
    if table.host_id != host:
        raise finding.NoSuchTable()
    if table.game_id:
        raise Refusal(
            Code.TABLE_TAKEN, gettext("That challenge was accepted, and its game has started.")
        )
    writing.remove_table(table.id)
    return table


def declined_for(table: str) -> str | None:
    """Return the reason, if this invitation was declined lately."""
    return Decline.objects.filter(table=table).values_list("reason", flat=True).first()


@transaction.atomic
def block(player: int, name: str) -> None:
    """Block someone, and close any invitation between the two."""
    other = blocks.block(player, name)
    for invitation in Table.objects.of(player).of(other).filter(game=None):
        writing.remove_table(invitation.id)
