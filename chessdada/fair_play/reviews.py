"""Finds the engine, chooses a player's games for it, and stores what it finds."""

import shutil

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from chessdada.fair_play import measures
from chessdada.fair_play.analysis import Analysis, Question
from chessdada.fair_play.measures import Totals
from chessdada.fair_play.models import Assessment, Cause, Review, WaitingGame
from chessdada.live.feed.changes import TopicKind, publish
from chessdada.players.models import Player
from chessdada.web.days import site_date_of
from chessdada.words import gettext
from games.models import Game, Games
from games.rules.terms import Color

# Games have joined the queue. It has no key.
QUEUE = TopicKind("review-queue")
USUAL_GAMES = 15  # of one player, who is queued by the site or by the admin's button


def find_engine() -> str | None:
    """Return Stockfish's path. It is looked for each time, so installing it needs no restart."""
    if settings.STOCKFISH:
        return None if settings.STOCKFISH == "off" else shutil.which(settings.STOCKFISH)
    return shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")


def why_there_is_no_engine() -> str:
    if settings.STOCKFISH == "off":
        return gettext("Reviews are turned off, because CHESSDADA_STOCKFISH is set to “off”.")
    if settings.STOCKFISH:
        return gettext(
            "CHESSDADA_STOCKFISH is “%(stockfish)s”, which is not a program.",
            stockfish=settings.STOCKFISH,
        )
    return gettext(
        "Reviewing games needs the free chess engine Stockfish on the server. On Debian or "
        "Ubuntu, run “sudo apt install stockfish”, and on a Mac “brew install stockfish”. "
        "Otherwise, download it from stockfishchess.org, and set CHESSDADA_STOCKFISH to its path."
    )


def games_of(player: int) -> Games:
    """Return a player's finished games that have moves, the latest played first."""
    theirs = Game.objects.filter(Q(white=player) | Q(black=player), final__moves__0__isnull=False)
    day = Coalesce("played_on", site_date_of("started_at"))
    return theirs.exclude(result="").order_by(day.desc(), "-started_at")


def latest_ids(player: int, count: int | None = USUAL_GAMES) -> list[str]:
    return list(games_of(player).values_list("id", flat=True)[:count])


def unreviewed(ids: list[str]) -> list[str]:
    done = set(Review.objects.filter(game__in=ids).values_list("game", flat=True))
    return [id for id in ids if id not in done]


def next_to_ask_for(player: Player) -> list[str]:
    """Return the latest of a player's games that have no review."""
    due = games_of(player.id).filter(~Exists(Review.objects.filter(game=OuterRef("id"))))
    return list(due.values_list("id", flat=True)[:USUAL_GAMES])


@transaction.atomic
def enqueue(ids: list[str], cause: Cause) -> int:
    """Queue those of some games that have no review, and return how many that is."""
    if due := unreviewed(ids):
        WaitingGame.objects.filter(game__in=due, cause__gt=cause).update(cause=cause)
        rows = (WaitingGame(game_id=id, cause=cause) for id in due)
        WaitingGame.objects.bulk_create(rows, ignore_conflicts=True)
        publish(QUEUE())
    return len(due)


def question(game: Game) -> Question:
    assert game.final is not None
    return Question(game.initial_fen, game.final["moves"])


@transaction.atomic
def store(game: Game, analysis: Analysis) -> None:
    """Store both sides of a game, and assess its players afresh. A repeat changes nothing."""
    players = Player.objects.lock(game.white_id, game.black_id)
    first = Color.BLACK if " b " in game.initial_fen else Color.WHITE
    is_whole = bool(analysis.moves) and analysis.moves[-1].ply == len(question(game).moves)
    for color in Color:
        player = players[game.player_id(color)]
        if player.erased_at:
            continue
        moves = [move for move in analysis.moves if move.ply % 2 == (color is first)]
        has_lost = game.result == color.other.wins
        thrown = measures.thrown(moves, analysis.moves[-1]) if has_lost and is_whole else None
        found = {"day": game.day, "engine": analysis.engine[:100], "thrown": thrown or ""}
        found |= {"stored_moves": moves, **vars(measures.totals_of(moves))}
        Review.objects.get_or_create(game=game, player=player, defaults=found)
        _assess(player.id)
    WaitingGame.objects.filter(game=game).delete()


def of(player: int) -> QuerySet[Review]:
    """Return a player's reviews, the latest played first."""
    return Review.objects.filter(player=player).order_by("-day", "-game__started_at")


def _assess(player: int) -> None:
    games = [Totals(*row) for row in of(player).values_list(*Totals.__match_args__)]
    whole, cautious_score = measures.added_up(games), measures.cautious_score(games)
    Assessment(
        player_id=player,
        games=len(games),
        moves=whole.moves,
        agreement=whole.agreement,
        chances_lost=whole.chances_lost,
        score=whole.score,
        cautious_score=cautious_score,
        level=measures.level_of(cautious_score),
    ).save()


def assessment_of(player: Player) -> Assessment:
    return Assessment.objects.filter(player=player).first() or Assessment(player=player)


def erase(player: Player) -> None:
    for theirs in (Review, Assessment):
        theirs.objects.filter(player=player).delete()
