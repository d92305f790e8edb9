"""Arranged play, where a game starts when both of its players have said that they are ready."""

from django.utils import timezone

from chessdada.live.process.heartbeat import Moment
from chessdada.refusal import Code, Refusal
from chessdada.words import gettext, gettext_lazy
from games.rules.terms import Color
from lobby.tournaments.models import Board, NotNow
from lobby.tournaments.play import news
from lobby.tournaments.play.base import Way, free

READY_FOR_MS = 10 * 60 * 1000


class Arranged(Way):
    key, name = "arranged", gettext_lazy("Online, when each pair likes")
    about = gettext_lazy("Each pair starts their game when both are online.")
    settings = ("guests", "room", "clock")

    def __str__(self) -> str:
        return gettext("%(time_control)s, arranged", time_control=self.tournament.time_control)

    def say_ready(self, board: Board, player: int, moment: Moment, *, ready: bool) -> None:
        """Note that a player is ready, or start the game if their opponent is ready and free."""
        if player not in board.players:
            raise Refusal(Code.FORBIDDEN, gettext("That game is not yours to start."))
        if board.result or board.game_id:
            return
        color = Color.WHITE if player == board.white_id else Color.BLACK
        (opponent,) = set(board.players) - {player}
        if not ready:
            news.withdraw_ready(board, opponent)
            Board.objects.filter(id=board.id, ready=color).update(ready="", waits_until=None)
            return
        self._check_may_start(board)
        news.withdraw_ready(board, *board.players)
        if (is_free := bool(free([opponent]))) and board.ready_side(moment.now) is color.other:
            self.start_game(board, moment, str(board.round))
        else:
            board.ready, board.waits_until = color, moment.now + READY_FOR_MS
            board.save()
            news.tell_ready(board, player, opponent, interrupts=is_free)

    def _check_may_start(self, board: Board) -> None:
        deadline = self.tournament.paired.get(number=board.round).deadline
        if board.set_aside or (deadline and deadline < timezone.now()):
            raise NotNow(gettext("This board is now for the organiser to decide."))
        if len(self.still_entered(board.players)) < 2:
            raise NotNow(
                gettext(
                    "One of you is no longer in the tournament, so the organiser decides this "
                    "board."
                )
            )
