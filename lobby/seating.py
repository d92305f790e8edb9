"""Opening a table, sitting down and standing up. Each is one transaction under players' locks."""

import secrets
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from chessdada.live.heartbeat import Moment
from chessdada.players import accounts, club
from chessdada.players.models import Club, Player
from chessdada.wire.paging import first
from chessdada.wire.refusal import Code, Refusal
from games import lifecycle
from games.models import Game
from games.rules.terms import Color, TimeControl
from lobby import aborts, online
from lobby.models import Block, Presence, Room, Seat, Table
from lobby.shapes import HostColor

# How long a table waits for a host who has no connection. A private one's host may well be in
# another app, sending the link.
PUBLIC_WAIT = 30 * 1000
PRIVATE_WAIT = 30 * 60 * 1000
QUEUE_WAIT = 5 * 1000
GAMES_FOR_COLOR = 10


@dataclass(frozen=True)
class Offer:
    """The game that a host wants."""

    room: str
    control: TimeControl
    color: HostColor = "random"
    min_rating: int | None = None
    max_rating: int | None = None
    private: bool = False
    invite: str | None = None  # the name of the only player who may sit

    def __post_init__(self) -> None:
        if self.max_rating is not None and (self.min_rating or 0) > self.max_rating:
            raise Refusal(Code.BAD_MESSAGE, "The lowest rating is above the highest.", "min_rating")


@transaction.atomic
def open_table(host: int, offer: Offer, moment: Moment) -> Table:
    room = online.find_room(offer.room)
    invited = None if offer.invite is None else accounts.find(offer.invite)
    if invited and invited.id == host:
        raise Refusal(Code.FORBIDDEN, "You cannot invite yourself.")
    if invited and (not invited.is_active or Block.objects.between(host, invited.id).exists()):
        raise Refusal(Code.FORBIDDEN, f"You cannot invite {invited}.")
    locked = Player.objects.lock(host)
    _give_up_waiting_seat(host)
    club.check_may_start_a_game(locked[host])
    aborts.check(host, moment.now)
    table = Table.objects.create(
        room=room,
        host_id=host,
        initial=offer.control.initial,
        increment=offer.control.increment,
        color=offer.color,
        min_rating=offer.min_rating,
        max_rating=offer.max_rating,
        private=offer.private or invited is not None,
        invited=invited,
        lapses_at=moment.now + PRIVATE_WAIT if invited else None,
    )
    Seat.objects.create(player_id=host, table=table)
    return table


@transaction.atomic
def sit(player: int, table_id: str, moment: Moment, *, paired: bool = False) -> Table:
    locked = Player.objects.lock(player, _find(table_id).host_id)
    table = _find(table_id)  # Only now can it not change.
    host, guest = locked[table.host_id], locked[player]
    _give_up_waiting_seat(player)
    club.check_may_start_a_game(guest)
    if not host.is_active or (host.guest and not Club.current().guests):
        raise Refusal(Code.NOT_FOUND, "That table has closed.")  # It will have, within a second.
    if table.game_id:
        raise Refusal(Code.TABLE_TAKEN, "Someone else has just sat there.")
    if host == guest:
        raise Refusal(Code.FORBIDDEN, "That is your own table. Wait for someone to sit.")
    if Block.objects.between(player, host.id).exists():
        raise Refusal(Code.FORBIDDEN, "That table is not open to you.")
    if table.invited_id not in (None, player) or (table.queued_at is not None and not paired):
        raise Refusal(Code.FORBIDDEN, "That seat is kept for someone else.")
    aborts.check(player, moment.now)
    if not table.admits(guest.rating):
        raise Refusal(Code.OUT_OF_RANGE, f"That table is not open to a rating of {guest.rating}.")
    if not Presence.objects.connected().filter(player=host).exists():
        raise Refusal(Code.HOST_AWAY, f"{host} is not connected just now.")

    white, black = (host, guest) if _hosts_color(table, guest) is Color.WHITE else (guest, host)
    table.opponent = guest
    table.game = lifecycle.start(
        table.id,
        white,
        black,
        table.time_control,
        room=table.room.slug,
        rated=table.room.rated,
        moment=moment,
    )
    table.save(update_fields=["opponent", "game"])
    Seat.objects.create(player=guest, table=table)
    return table


@transaction.atomic
def stand_up(player: int, table_id: str | None) -> str | None:
    """Give up a waiting seat, if it is at `table_id` or none is named. Returns any live game's id.

    A live game's seat is freed only by its ending.
    """
    Player.objects.lock(player)
    table = Table.objects.filter(seats__player=player).first()
    if table and not table.game_id and table_id in (None, table.id):
        table.delete()
    return table.game_id if table else None


def free_seats(game: Game, **_: object) -> None:
    """Receives `game_finished`, inside the ending's transaction."""
    Table.objects.filter(game=game).delete()


def abandoned(now: int) -> QuerySet[Table]:
    def host_gone(wait: int, **which: bool) -> QuerySet[Table]:
        seen = Presence.objects.since(now - wait).filter(player=OuterRef("host"))
        return Table.objects.filter(~Exists(seen), game=None, **which)

    no_guests = Exists(Club.objects.filter(guests=False))
    barred = Q(host__is_active=False) | Q(no_guests, host__guest=True)
    over = Table.objects.filter(Q(lapses_at__lte=now) | barred, game=None)
    return (
        over
        | host_gone(QUEUE_WAIT, queued_at__isnull=False)
        | host_gone(PUBLIC_WAIT, private=False)
        | host_gone(PRIVATE_WAIT, private=True)
    )


@transaction.atomic
def close_abandoned(now: int) -> list[int]:
    """Close tables that have waited too long or whose hosts may not play. Returns the hosts."""
    hosts = list(Player.objects.lock(*abandoned(now).values_list("host", flat=True)))
    abandoned(now).filter(host__in=hosts).delete()
    return hosts


@transaction.atomic
def close_room(room: Room) -> None:
    """Delete a room with its waiting tables. A live game's table raises `ProtectedError`."""
    waiting = room.tables.filter(game=None)
    waiting.filter(host__in=Player.objects.lock(*waiting.values_list("host", flat=True))).delete()
    room.delete()


def _find(table_id: str) -> Table:
    try:
        return online.find_table(table_id)
    except Refusal:
        if Game.objects.filter(id=table_id).exists():
            raise Refusal(Code.TABLE_TAKEN, "That table's game has been played.") from None
        raise


def _give_up_waiting_seat(player: int) -> None:
    if stand_up(player, None):
        raise Refusal(Code.ALREADY_PLAYING, "Finish your game first.")


def _hosts_color(table: Table, guest: Player) -> Color:
    if table.color != "random":
        return Color(table.color)
    host_had, guest_had = _recent_whites(table.host_id), _recent_whites(guest.id)
    if host_had == guest_had:
        return secrets.choice(list(Color))
    return Color.WHITE if host_had < guest_had else Color.BLACK


def _recent_whites(player: int) -> int:
    recent = first(Game.objects.only("white", "started_at").of(player), GAMES_FOR_COLOR)
    return sum(game.white_id == player for game in recent)
