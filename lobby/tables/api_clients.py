"""The rules for programs that play: bot accounts, and scripts that act for a person."""

from collections.abc import Callable

from django.db import transaction

from chessdada.db.ordered import first
from chessdada.live.feed.changes import publish
from chessdada.live.process.heartbeat import Moment
from chessdada.players.models import Player
from chessdada.players.sign_in import personal_tokens
from chessdada.players.topics import PLAYER
from chessdada.refusal import Code, Refusal
from chessdada.web.scopes import TO_PLAY, Caller
from chessdada.words import gettext
from games.models import Game
from games.rules.terms import SPEEDS, Speed
from lobby.models import Table
from lobby.tables import seating

# Programs are kept out of the fast rated games, whose players cannot choose their opponent.
FASTEST_WITH_ANYONE: Speed = "rapid"
FASTEST_BY_INVITATION: Speed = "blitz"


@transaction.atomic
def become_bot(player: int) -> None:
    """Turn an account into a bot for good. Any waiting seat goes, since it was a person's."""
    account = Player.objects.lock(player)[player]
    if account.bot:
        return
    personal_tokens.check_may_have_tokens(account)
    if first(Game.objects.defer("final").of(player), 1):
        raise Refusal(
            Code.FORBIDDEN, gettext("Only an account that has never played can become a bot.")
        )
    seating.stand_up(player, None)
    Player.objects.filter(id=player).update(bot=True)
    publish(PLAYER(player))


@transaction.atomic
def take_seat(client: Caller, take_a_seat: Callable[[Moment], Table], moment: Moment) -> Table:
    """Take a seat for a program, and undo that if the table is not one that programs may use."""
    table = take_a_seat(moment)
    if not table.invited_id:
        client.check(TO_PLAY)
    fastest = FASTEST_BY_INVITATION if table.invited_id else FASTEST_WITH_ANYONE
    if (
        table.rated
        and not table.days
        and SPEEDS[table.time_control.speed].start < SPEEDS[fastest].start
    ):
        kind = "challenge" if table.invited_id else "seek"
        raise Refusal(
            Code.FORBIDDEN, f"From a program, a rated {kind} must be {fastest} or slower."
        )
    return table
