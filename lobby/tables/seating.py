"""Opening a table, sitting down and standing up. Each is one transaction under players' locks."""

from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from chessdada.live.feed.changes import publish
from chessdada.live.process.heartbeat import Moment
from chessdada.players import accounts
from chessdada.players.groups import visibility
from chessdada.players.models import Club, Player
from chessdada.players.site_settings import club
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.words import gettext
from games import lifecycle
from games.models import Game
from games.rules.terms import DAY_SECONDS, Color, DaysAMove, TimeControl
from lobby import queries
from lobby.alerts import choosing
from lobby.models import Decline, Line, Room, Table
from lobby.moderation import aborts
from lobby.schemas import HostColor
from lobby.tables import colors, daily_limits, finding, limited, news, writing
from lobby.tables.finding import NoSuchRoom, NoSuchTable, find_room
from lobby.topics import REMATCH

INVITATION_WAIT_MS = 30 * 60 * 1000
MAX_DECLINES, DECLINES_WITHIN_MS = 3, 10 * 60 * 1000


@dataclass(frozen=True)
class Offer:
    """The game that a host wants."""

    room: str
    control: TimeControl | DaysAMove
    color: HostColor = "random"
    min_rating: int | None = None
    max_rating: int | None = None
    private: bool = False
    invite: str | None = None  # the name of the only player who may sit
    fen: str = ""  # a set position, which has been checked
    by_client: bool = False  # It comes through the Lichess API.
    kept_while_away: bool = False

    def __post_init__(self) -> None:
        if self.max_rating is not None and (self.min_rating or 0) > self.max_rating:
            raise BadMessage(gettext("The lowest rating is above the highest."), "min_rating")

    def among(self, tables: QuerySet[Table]) -> Table | None:
        """Return a waiting table that already has these terms, if there is one."""
        return tables.filter(
            room__slug=self.room,
            initial=self.control.initial,
            increment=self.control.increment,
            color=self.color,
            min_rating=self.min_rating,
            max_rating=self.max_rating,
            fen=self.fen,
            by_client=self.by_client,
            game=None,
        ).first()


@transaction.atomic(savepoint=False)
def open_table(host: int, offer: Offer, moment: Moment) -> Table:
    writing.add_table(table := new_table(host, offer, moment))
    if table.invited_id:
        news.tell_invited(table, table.invited_id, moment.now)
    return table


def new_table(host: int, offer: Offer, moment: Moment) -> Table:
    """Lock the host, check that they may offer this game, and return their table unsaved."""
    room = find_room(offer.room)
    if not limited.is_open_to(room, host):
        raise NoSuchRoom(offer.room)
    invited = None if offer.invite is None else accounts.find(offer.invite)
    if invited and invited.id == host:
        raise Refusal(Code.FORBIDDEN, gettext("You cannot invite yourself."), "invite")
    if offer.fen and room.rated:
        raise Refusal(Code.FORBIDDEN, gettext("A set position needs an unrated room."), "fen")
    if offer.fen and invited and invited.bot:
        raise Refusal(Code.FORBIDDEN, gettext("A bot cannot play from a set position."), "fen")
    locked = Player.objects.lock(host, *([invited.id] if invited else []))
    if invited:
        check_invitation(host, invited, room, moment.now)
    table = Table(
        room=room,
        host=locked[host],
        initial=offer.control.initial,
        increment=offer.control.increment,
        days=offer.control.days if isinstance(offer.control, DaysAMove) else None,
        by_client=offer.by_client,
        kept_while_away=offer.kept_while_away,
        color=offer.color,
        min_rating=offer.min_rating,
        max_rating=offer.max_rating,
        fen=offer.fen,
        private=offer.private or invited is not None,
        invited=invited,
    )
    _make_ready(table.host, table, moment.now)
    if table.days:
        daily_limits.check_may_offer(table, moment.now)
        table.lapses_at = moment.now + daily_limits.DAYS_OPEN * DAY_SECONDS * 1000
    elif invited:
        table.lapses_at = moment.now + INVITATION_WAIT_MS
    elif not (table.private or table.fen or table.host.bot):
        table.alert_at = moment.now + choosing.AFTER_MS
    if invited and offer.color == "random":
        table.drawn_color = colors.draw(host, invited.id)
    return table


@transaction.atomic(savepoint=False)
def sit(
    player: int,
    table_id: str,
    moment: Moment,
    *,
    paired: bool = False,
    needs_attention: bool = False,
) -> Table:
    """Take the free seat at a table, which starts its game.

    `paired` admits to a queue's place. With `needs_attention`, a hidden tab does not count as the
    host being there.
    """
    locked = finding.lock_with_host(player, table_id)
    table = _find(table_id)  # With its host locked, it can no longer change.
    host, guest = locked[table.host_id], locked[player]
    if not (limited.is_open_to(table.room, player) and limited.is_open_to(table.room, host.id)):
        raise NoSuchTable()
    table.host = host
    if table.invited_id == player:
        table.invited = guest
    _make_ready(guest, table, moment.now)
    if not host.is_active or host.shut_out or (host.guest and not Club.current().admits_guests):
        raise NoSuchTable()  # It will have, within a second.
    if table.game and not table.game.is_seen_by(visibility.viewer(player)):
        raise NoSuchTable()
    if table.game_id:
        raise Refusal(Code.TABLE_TAKEN, gettext("Someone else has just sat there."))
    if host == guest:
        raise Refusal(Code.FORBIDDEN, gettext("That is your own table. Wait for someone to sit."))
    if queries.has_either_blocked(player, host.id):
        raise Refusal(Code.FORBIDDEN, gettext("That table is not open to you."))
    if table.invited_id not in (None, player) or (table.queued_at is not None and not paired):
        raise Refusal(Code.FORBIDDEN, gettext("That seat is kept for someone else."))
    if guest.bot and not table.private and table.rated:
        raise Refusal(
            Code.FORBIDDEN,
            gettext("That table is for a rated game, and games with bots are not rated."),
        )
    if not table.admits(guest.rating):
        raise Refusal(
            Code.OUT_OF_RANGE,
            gettext("That table is not open to a rating of %(rating)s.", rating=guest.rating),
        )
    if table.days:
        daily_limits.check_may_play(host, table.rated, is_opponent=True)
    elif not queries.is_connected(host.id, and_attentive=needs_attention):
        raise Refusal(Code.HOST_AWAY, gettext("Your opponent is away just now."))

    chosen = table.drawn_color or table.color
    color = colors.draw(host.id, guest.id) if chosen == "random" else Color(chosen)
    white, black = (host, guest) if color is Color.WHITE else (guest, host)
    table.opponent = guest
    table.game = lifecycle.start(
        white.id,
        black.id,
        table.time_control,
        room=table.room.slug,
        rated=table.rated,
        moment=moment,
        group=table.room.group_id,
        id=table.id,
        fen=table.fen,
        private=table.private,
        locked=locked,
    )
    if table.days:
        writing.remove_table(table.id)
    elif table.rematch_of_id:
        publish(REMATCH(table.rematch_of_id))
    if table.invited_id and not table.rematch_of_id:
        news.close_as_accepted(table, player)
    return table


def _make_ready(player: Player, table: Table, now: int) -> None:
    """Refuse a locked player who may not play at this table. A live game takes their seat."""
    club.check_may_start_a_game(player)
    if table.days:
        daily_limits.check_may_play(player, table.rated)
    else:
        writing.give_up(writing.seat_of(player.id))
        aborts.check(player.id, now)


@transaction.atomic
def stand_up(player: int, table_id: str | None) -> str | None:
    """Give up a waiting seat, if it is at `table_id` or none is named. Return any live game's id.

    A live game's seat is freed only by its ending.
    """
    Player.objects.lock(player)
    seat = writing.seat_of(player)
    if seat and not seat.playing and table_id in (None, seat.table):
        writing.remove_table(seat.table)
    return seat.table if seat and seat.playing else None


def close_all(player: int) -> None:
    """Close the waiting tables by and to a locked player whose account is being closed."""
    for id in Table.objects.of(player).filter(game=None).values_list("id", flat=True):
        writing.remove_table(id)


@transaction.atomic
def close_room(room: Room) -> None:
    """Delete a room with its waiting tables. A live game's table raises `ProtectedError`."""
    waiting = room.tables.filter(game=None)
    hosts = Player.objects.lock(*waiting.values_list("host", flat=True))
    for table in waiting.filter(host__in=hosts):
        writing.remove_table(table.id)
    if room.group_id:  # A later room with the same slug must not show the group's chat.
        Line.objects.filter(room=room.slug, game=None).update(deleted=True)
    room.delete()


def check_invitation(host: int, invited: Player, room: Room, now: int) -> None:
    if not limited.is_open_to(room, invited.id):
        raise Refusal(
            Code.FORBIDDEN, gettext("That player is not in the group that this room is for.")
        )
    if not invited.is_active or invited.shut_out or queries.has_either_blocked(host, invited.id):
        raise Refusal(Code.FORBIDDEN, gettext("You cannot invite that player."))
    declined = Decline.objects.filter(host=host, invited=invited, at__gt=now - DECLINES_WITHIN_MS)
    if settings.RATE_LIMITS and declined.count() >= MAX_DECLINES:
        message = gettext(
            "That player has declined %(max_declines)s times. Try again in 10 minutes.",
            max_declines=MAX_DECLINES,
        )
        raise Refusal(Code.RATE_LIMITED, message)


def _find(id: str) -> Table:
    if table := queries.table_with_room(id):
        return table
    if Game.objects.filter(id=id, group=None).exists():
        raise Refusal(Code.TABLE_TAKEN, gettext("That table’s game has been played."))
    raise NoSuchTable()
