"""Finds out whether a typed result's game has been recorded already, so that it is rated once."""

from chessdada.players.groups import authority, visibility
from chessdada.players.models import Player
from chessdada.players.names.full_names import folded
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.days import site_date
from chessdada.words import gettext
from games.models import Game
from lobby.tournaments.models import Board, NotNow
from lobby.tournaments.rules.crosstable import PLAYED

ANOTHER = "another"  # the answer that a board's game is none of those that were recorded
FIELD = "recorded_game"


class MayBeRecorded(BadMessage):
    """Asks whether a result is for one of some recorded games. A page asks in its own words."""

    def __init__(self, board: Board, result: str, games: list[Game]) -> None:
        self.board, self.result = board, result
        listed = "; ".join(
            f"{game.id} ({', '.join(filter(None, (str(game.day), game.result, game.event)))})"
            for game in games
        )
        super().__init__(
            f"This game may have been recorded and rated already, as {listed}. If it is the same "
            f'game, send that id as "{FIELD}". If it is another game, send "{ANOTHER}" there.',
            FIELD,
        )


def candidates(board: Board, result: str, by: Player) -> list[Game]:
    """Return the recorded games that a typed result could repeat, of those that `by` may see."""
    if not board.tournament.rated or result not in PLAYED:
        return []
    theirs = Game.objects.filter(white=board.white_id, black=board.black_id, voided=False)
    free = theirs.filter(played_on__isnull=False, board=None).seen_by(visibility.viewer(by.id))
    return [
        game
        for game in free.defer("final").order_by("played_on", "started_at")
        if abs(game.day - board.day_of_a_typed_result).days <= 1 or _names_the_round(game, board)
    ]


def _names_the_round(game: Game, board: Board) -> bool:
    """Say whether a game was recorded for a board's round. A PGN's `3.1` is in round 3."""
    tournament = board.tournament
    return (
        game.day >= site_date(tournament.started_at)
        and folded(game.event) == folded(tournament.name)
        and game.round.partition(".")[0].lstrip("0") == str(board.round)
    )


def chosen(
    board: Board, result: str, by: Player, answer: str | None, asked_about: str | None
) -> Game | None:
    """Return the recorded game that a board is to take, or None if its result is a new game's.

    The `answer` is a game's id or `ANOTHER`, which covers only the games whose ids are in
    `asked_about`, if that is given. Where an answer is missing, this raises `MayBeRecorded`.
    """
    games = {game.id: game for game in candidates(board, result, by)}
    if not answer or answer == ANOTHER:
        is_answered = answer and (asked_about is None or games.keys() <= set(asked_about.split()))
        if games and not is_answered:
            raise MayBeRecorded(board, result, list(games.values()))
        return None
    if (game := games.get(answer)) is None:
        raise NotNow(
            gettext("That is not a recorded game that this board can take, so nothing was done.")
        )
    if game.result != result:
        raise BadMessage(
            f"That game is recorded as {game.result}, not {result}. Send its recorded result, "
            "and then correct the board if that result is wrong.",
            "result",
        )
    # Whoever organises a board can void its game.
    if not authority.may_record(visibility.viewer(by.id), game.white_id, game.black_id):
        message = gettext(
            "These two players share no group of yours. Ask an organiser of the whole site."
        )
        raise Refusal(Code.FORBIDDEN, message)
    return game
