"""Works out what a player does next in a tournament."""

from typing import NamedTuple

from games.rules.terms import Color
from lobby.daily.models import Turn
from lobby.tournaments import playing
from lobby.tournaments.models import Board, Play
from lobby.tournaments.pages.sheets import Person, Row, Sheets

MAX_GAMES_SHOWN = 4


class OwnGame(NamedTuple):
    board: Board
    color: Color
    opponent: Person
    is_ready: bool
    opponent_is_ready: bool


def context(sheets: Sheets, player: int | None, now: int) -> dict[str, object]:
    tournament, me = sheets.tournament, sheets.people.get(player or 0)
    if me is None:
        return {}
    theirs = tournament.boards.of(player)
    games = [_own_game(row, me, now) for row in sheets.rows(theirs.open())]
    if side_by_side := tournament.play in (Play.ARRANGED, Play.DAILY):
        # A game in progress comes first, and then whoever is waiting for them.
        games.sort(
            key=lambda game: not (game.board.game_id or game.opponent_is_ready or game.is_ready)
        )
    coming = tournament.round + 1
    byes = {bye.round for bye in sheets.reading.byes if bye.player == me.number}
    return {
        "me": me,
        "own_games": games if side_by_side else games[:MAX_GAMES_SHOWN],
        "to_move_in": Turn.objects.filter(mover=player).values_list("game", flat=True),
        "has_the_bye": theirs.filter(round=tournament.round, black=None).exists(),
        "has_a_board": theirs.filter(round=tournament.round).exists(),
        "may_sit_out": tournament.is_swiss and coming <= (tournament.rounds or 0),
        "sits_out": coming in byes,
        "is_on_a_streak": tournament.is_arena and sheets.reading.sheets[me.number].is_on_a_streak,
    }


def _own_game(row: Row, me: Person, now: int) -> OwnGame:
    assert row.black is not None
    color, opponent = (Color.WHITE, row.black) if row.white is me else (Color.BLACK, row.white)
    ready = playing.ready_side(row.board, now)
    return OwnGame(row.board, color, opponent, ready is color, ready is color.other)
