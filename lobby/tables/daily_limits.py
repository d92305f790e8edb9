"""Limits the daily games and offers of a player, who needs no seat for them."""

from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext
from games.models import Game, GameKind
from lobby.models import Table

DAYS_OPEN = 14
MAX_OFFERS = 10
MAX_GAMES, MAX_RATED_GAMES = 30, 10  # A tournament's games do not count.


def check_may_offer(table: Table, now: int) -> None:
    if table.invited and table.invited.guest:
        message = gettext("That player is a guest, and daily games are for registered players.")
        raise Refusal(Code.FORBIDDEN, message, "invite")
    if table.host.bot and table.room.rated and not table.invited:
        raise Refusal(
            Code.FORBIDDEN, gettext("A bot’s games are never rated. Use an unrated room.")
        )
    if Table.objects.daily(now).filter(host=table.host).count() >= MAX_OFFERS:
        raise Refusal(
            Code.FORBIDDEN,
            gettext("You have %(max_offers)s offers. Withdraw one first.", max_offers=MAX_OFFERS),
        )


def check_may_play(player: Player, rated: bool, *, is_opponent: bool = False) -> None:
    if player.guest:
        raise Refusal(
            Code.FORBIDDEN, gettext("Daily games are for registered players. Register first.")
        )
    counted = Game.objects.in_progress_of(player.id).filter(kind=GameKind.DAILY, event="")
    games = list(counted.values_list("rated", flat=True))
    if len(games) >= MAX_GAMES:
        own = gettext(
            "You have %(max_games)s daily games, which is the limit.", max_games=MAX_GAMES
        )
        theirs = gettext(
            "Your opponent has %(max_games)s daily games, which is the limit.", max_games=MAX_GAMES
        )
        raise Refusal(Code.FORBIDDEN, theirs if is_opponent else own)
    if rated and sum(games) >= MAX_RATED_GAMES:
        own = gettext(
            "You have %(max_rated_games)s rated daily games, which is the limit.",
            max_rated_games=MAX_RATED_GAMES,
        )
        theirs = gettext(
            "Your opponent has %(max_rated_games)s rated daily games, which is the limit.",
            max_rated_games=MAX_RATED_GAMES,
        )
        raise Refusal(Code.FORBIDDEN, theirs if is_opponent else own)
