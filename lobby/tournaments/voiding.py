"""Voids games and scores their tournaments' boards afresh, for the admin and for `void_game`."""

import re
from functools import partial

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from chessdada.live.feed.changes import publish
from chessdada.words import gettext
from games.models import ID
from lobby.tournaments import results, systems
from lobby.tournaments.locking import renew_winners
from lobby.tournaments.models import Board
from lobby.tournaments.topics import TOURNAMENT
from ratings.admin import correcting
from ratings.corrections import MAX_VOIDED, Void
from ratings.ledger import Draft


class VoidWithScores(Void):
    """Voids games, and gives the boards of some of them new results, which are not rated."""

    def __init__(self, scores: dict[str, str], *ids: str) -> None:
        super().__init__(*ids)
        self._scores = scores  # by the game's id

    def finish(self, draft: Draft) -> None:
        super().finish(draft)
        for board in Board.objects.filter(game__in={entry.game_id for entry in draft.entries}):
            board.result = self._scores.get(str(board.game_id), board.result)
            results.check_possible(board.tournament, board.result)
            board.save(update_fields=["result"])
            publish(TOURNAMENT(board.tournament_id))
            if board.tournament.is_finished:  # A tournament is never locked after its players.
                transaction.on_commit(partial(renew_winners, board.tournament_id))


def boards_of(ids: list[str]) -> dict[str, Board]:
    """Return the boards that these games have decided, by the game's id and in the order given."""
    possible = [id for id in ids[:MAX_VOIDED] if re.fullmatch(ID, id)]
    boards = Board.objects.filter(game__in=possible).exclude(result="").select_related("game")
    found = {board.game_id: board for board in boards}
    return {id: found[id] for id in possible if id in found}


def question(board: Board) -> str:
    return gettext(
        "What should %(board)s score? It is %(white)s against %(black)s.",
        board=board,
        white=board.white,
        black=board.black,
    )


def void(request: HttpRequest) -> HttpResponse:
    """Show the admin's page for voiding, with a question for each board."""
    boards = boards_of(request.GET.getlist("game"))
    asked = {id: _field(board) for id, board in boards.items() if board.is_rated}
    scores = {game: request.POST.get(game, "") for game in asked}  # They are checked before use.
    return correcting.void(request, partial(VoidWithScores, scores), asked)


def _field(board: Board) -> forms.Field:
    choices = [
        (result, gettext("%(words)s, as now", words=words) if result == board.result else words)
        for result, words in results.WORDS.items()
        if result in systems.of(board.tournament).results
    ]
    return forms.ChoiceField(label=question(board), choices=[("", gettext("Choose")), *choices])
