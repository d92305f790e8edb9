"""Making, accepting and closing offers. Each is one transaction under players' locks."""

from dataclasses import dataclass

from django.db import transaction

from chessdada.emails import links, outbox
from chessdada.live.changes import publish
from chessdada.live.heartbeat import Moment
from chessdada.players import accounts, club, visibility
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from games import lifecycle
from games.models import Game, find_game
from games.rules.terms import DAY_SECONDS, Color, DaysAMove
from lobby.daily.models import ClientGame, Offer, Turn
from lobby.daily.topics import DAILY
from lobby.models import Block
from lobby.schemas import HostColor
from lobby.tables import colors, invitations, limited, seating
from lobby.tables.finding import NoSuchRoom, find_room

DAYS_OPEN = 14
MAX_OFFERS = 10
MAX_GAMES, MAX_RATED_GAMES = 30, 10  # A tournament's games do not count.


class NoSuchOffer(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, "There is no such offer. It may have been withdrawn.")


@dataclass(frozen=True)
class Wish:
    """The game that a host wants."""

    room: str
    control: DaysAMove
    color: HostColor = "random"
    invite: str | None = None  # the name of the only player who may accept
    by_client: bool = False


@transaction.atomic
def make(player: int, wish: Wish, moment: Moment) -> Offer:
    room = find_room(wish.room)
    if not limited.is_open_to(room, player):
        raise NoSuchRoom(wish.room)
    invited = None if wish.invite is None else accounts.find(wish.invite)
    locked = Player.objects.lock(player, invited.id if invited else player)
    host, invited = locked[player], invited and locked[invited.id]
    _check_may_play(host)
    offer = Offer(
        room=room,
        host=host,
        invited=invited,
        days=wish.control.days,
        color=wish.color,
        lapses_at=moment.now + DAYS_OPEN * DAY_SECONDS * 1000,
        by_client=wish.by_client,
    )
    if invited:
        _check_may_invite(offer, invited, moment.now)
        offer.drawn_color = colors.draw(player, invited.id) if wish.color == "random" else ""
    elif host.bot and room.rated:
        raise Refusal(Code.FORBIDDEN, "A bot's games are never rated. Use an unrated room.")
    _check_has_a_place(host, offer.rated, "You have")
    if Offer.objects.standing(moment.now).filter(host=host).count() >= MAX_OFFERS:
        raise Refusal(Code.FORBIDDEN, f"You have {MAX_OFFERS} offers. Withdraw one first.")
    offer.save(force_insert=True)
    _publish(offer)
    if invited:
        _email(offer, invited, moment.now)
    return offer


@transaction.atomic
def make_once(player: int, wish: Wish, moment: Moment) -> Offer:
    """Make an offer, or return the host's standing one that has the same terms."""
    invited = None if wish.invite is None else accounts.find(wish.invite)
    Player.objects.lock(player, invited.id if invited else player)
    same = Offer.objects.standing(moment.now).filter(
        host=player,
        invited=invited,
        room__slug=wish.room,
        days=wish.control.days,
        color=wish.color,
        by_client=wish.by_client,
    )
    return same.first() or make(player, wish, moment)


@transaction.atomic
def accept(player: int, id: str, moment: Moment, *, by_client: bool = False) -> Game:
    """Start an offer's game. Accepting it again returns that game."""
    hosts = Offer.objects.filter(id=id).values_list("host", flat=True)
    locked = Player.objects.lock(player, *hosts)
    if Turn.objects.of(player).filter(game=id).exists():
        return find_game(id)
    offer, guest = _find(player, id, moment.now), locked[player]
    if offer.host_id == player:
        raise Refusal(Code.FORBIDDEN, "That is your own offer. Wait for someone to accept it.")
    if not limited.is_open_to(offer.room, offer.host_id):
        raise NoSuchOffer()
    _check_may_play(guest)
    if guest.bot and offer.rated:
        raise Refusal(Code.FORBIDDEN, "That offer is of a rated game, and a bot's is not.")
    _check_has_a_place(guest, offer.rated, "You have")
    _check_has_a_place(offer.host, offer.rated, f"{offer.host} has")
    color = colors.of_host(offer.drawn_color or offer.color, offer.host_id, player)
    is_white = color is Color.WHITE
    game = lifecycle.start(
        offer.host_id if is_white else player,
        player if is_white else offer.host_id,
        offer.time_control,
        room=offer.room.slug,
        rated=offer.rated,
        moment=moment,
        group=offer.room.group_id,
        id=id,
        private=offer.invited_id is not None,
        locked=locked,
    )
    for each, has_asked in ((offer.host_id, offer.by_client), (player, by_client)):
        if has_asked:
            ClientGame.objects.create(turn_id=id, player_id=each)
    offer.delete()
    return game


@transaction.atomic
def close(player: int, id: str, reason: str | None, moment: Moment) -> Offer:
    """Withdraw one's own offer, or decline one that names the player."""
    Player.objects.lock(player, *Offer.objects.filter(id=id).values_list("host", flat=True))
    offer = _find(player, id, moment.now)
    if player not in (offer.host_id, offer.invited_id):
        raise Refusal(Code.FORBIDDEN, "That offer is for anyone, so only its host can close it.")
    if player == offer.invited_id:
        invitations.note_decline(id, offer.host_id, player, reason, moment.now)
    Offer.objects.filter(id=id).delete()
    return offer


def close_all(player: int) -> None:
    """Close the offers by and to a locked player whose account is being closed."""
    Offer.objects.of(player).delete()


def close_between(instance: Block, **_: object) -> None:
    """Close the offers between two players, one of whom has blocked the other."""
    Offer.objects.of(instance.player_id).of(instance.blocked_id).delete()


def note_closed(instance: Offer, **_: object) -> None:
    """Tell an offer's players that it has gone, for whatever cause. This receives `post_delete`."""
    _publish(instance)
    if instance.invited_id:
        outbox.withdraw(_about(instance))


def _find(player: int, id: str, now: int) -> Offer:
    viewer = visibility.viewer(player)
    if offer := Offer.objects.standing(now).open_to(viewer).filter(id=id).first():
        return offer
    if Game.objects.seen_by(viewer).filter(id=id).exists():
        raise Refusal(Code.NOT_NOW, "That offer has been accepted.")
    raise NoSuchOffer()


def _check_may_play(player: Player) -> None:
    if player.guest:
        raise Refusal(Code.FORBIDDEN, "Daily games are for registered players. Register first.")
    club.check_may_start_a_game(player)


def _check_may_invite(offer: Offer, invited: Player, now: int) -> None:
    if invited == offer.host:
        raise Refusal(Code.FORBIDDEN, "You cannot invite yourself.", "invite")
    if invited.guest:
        message = f"{invited} is a guest, and daily games are for registered players."
        raise Refusal(Code.FORBIDDEN, message, "invite")
    seating.check_invitation(offer.host_id, invited, offer.room, now)


def _check_has_a_place(player: Player, rated: bool, who_has: str) -> None:
    counted = Turn.objects.of(player.id).filter(game__event="")
    games = list(counted.values_list("game__rated", flat=True))
    if len(games) >= MAX_GAMES:
        raise Refusal(Code.FORBIDDEN, f"{who_has} {MAX_GAMES} daily games, which is the limit.")
    if rated and sum(games) >= MAX_RATED_GAMES:
        message = f"{who_has} {MAX_RATED_GAMES} rated daily games, which is the limit."
        raise Refusal(Code.FORBIDDEN, message)


def _email(offer: Offer, invited: Player, now: int) -> None:
    """Tell of an offer, at most once a day for each host."""
    if outbox.count_of_last_day(invited.id, _about(offer), now):
        return
    kind = "a rated" if offer.rated else "an unrated"
    text = (
        f"{offer.host} offers you {kind} game of {offer.time_control}. "
        f"The offer stands for {DAYS_OPEN} days:\n{links.to('daily')}"
    )
    outbox.notify(invited.id, _about(offer), "You are offered a game", text, now)


def _about(offer: Offer) -> str:
    return f"offer:{offer.host_id}:{offer.invited_id}"


def _publish(offer: Offer) -> None:
    publish(*(DAILY(player) for player in (offer.host_id, offer.invited_id) if player))
