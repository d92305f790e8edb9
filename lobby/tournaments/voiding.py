"""The admin's page for voiding games, which asks what a tournament's board should then score."""

import re
from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse

from chessdada.live.changes import publish
from games.models import ID
from lobby.tournaments.models import Board
from lobby.tournaments.pages.labels import RESULT_WORDS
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
            board.save(update_fields=["result"])
            publish(TOURNAMENT(board.tournament_id))


def void(request: HttpRequest) -> HttpResponse:
    ids = request.GET.getlist("game")
    possible = [id for id in ids[:MAX_VOIDED] if re.fullmatch(ID, id)]
    boards = Board.objects.filter(game__in=possible, game__voided=False).exclude(result="")
    asked = {str(board.game_id): _question(board) for board in boards}
    scores = {game: request.POST.get(game, "") for game in asked}  # They are checked before use.
    return correcting.void(request, partial(VoidWithScores, scores), asked)


def _question(board: Board) -> forms.Field:
    label = f"What should {board} score? It is {board.white} against {board.black}."
    choices = [
        (result, f"{words}, as now" if result == board.result else words)
        for result, words in RESULT_WORDS.items()
    ]
    return forms.ChoiceField(label=label, choices=[("", "Choose"), *choices])
