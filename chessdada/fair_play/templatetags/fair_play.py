"""Draws the reviews of a player's games on their admin page."""

from statistics import median
from typing import Any

from django import template

from chessdada.fair_play import measures, real_players, reviews, scoresheet
from chessdada.fair_play.admin.engine_use import engine_state
from chessdada.fair_play.models import Review
from chessdada.players.models import Player

GAMES_SHOWN = 30
TALLEST_BAR, TALLEST_TIME = 70, 20  # in pixels

register = template.Library()


@register.inclusion_tag("admin/fair_play/player.html", takes_context=True)
def engine_use(context: template.Context, player: Player) -> dict[str, Any]:
    shown = reviews.of(player.id).select_related("game__white", "game__black")[:GAMES_SHOWN]
    found, most = reviews.assessment_of(player), max(real_players.PLAYERS_BY_SCORE.values())
    still_waiting = reviews.games_of(player.id).filter(waiting_for_review__isnull=False).count()
    return engine_state() | {
        **{
            name: context[name] for name in ("perms", "csrf_token", "user", "has_change_permission")
        },
        "player": player,
        "found": found,
        "still_waiting": still_waiting,
        "in_all": found.games + still_waiting,
        "more": len(reviews.next_to_ask_for(player)),
        "games": [_game(review) for review in shown],
        "measures": measures,
        "real": real_players,
        "usual_width": real_players.USUAL_GAME[1] - real_players.USUAL_GAME[0],
        "ticks": range(0, 101, 20),
        "bars": [
            (score, max(2, round(TALLEST_BAR * count / most)))
            for score, count in real_players.PLAYERS_BY_SCORE.items()
            if count
        ],
    }


def _game(review: Review) -> dict[str, Any]:
    taken = (scoresheet.seconds_taken(review.game, move) for move in review.judged)
    times = [seconds for seconds in taken if seconds is not None]
    longest = max([*times, 1])
    return {
        "review": review,
        "median_time": median(times) if times else None,
        "time_bars": [max(1, round(TALLEST_TIME * seconds / longest)) for seconds in times],
    }
