"""Starting, holding and finishing a tournament."""

from datetime import datetime

from django.utils import timezone

from chessdada.live import heartbeat
from chessdada.live.changes import publish
from chessdada.live.heartbeat import Moment
from chessdada.players.models import Player
from lobby.tournaments import results, rounds
from lobby.tournaments.models import Absence, Entrant, NotNow, Status, Tournament, changing
from lobby.tournaments.reading import Reading, able_to_play, still_entered
from lobby.tournaments.topics import BOARD_NEWS


def start(id: str, moment: Moment, at: datetime | None = None) -> None:
    """Fix the field and its ratings, and begin. A live round is then due to be paired."""
    with changing(id) as tournament:
        if not tournament.is_planned:
            return
        entrants = [
            each for each in Reading(tournament).entrants if each.absence != Absence.REMOVED
        ]
        field = able_to_play(tournament, entrants)
        if len(field) < 2:
            raise NotNow("A tournament needs at least two players to start.")
        tournament.entrants.exclude(id__in=[each.id for each in field]).delete()
        Entrant.objects.bulk_update(field, ["rating"])
        tournament.status, tournament.started_at = Status.RUNNING, at or timezone.now()
        tournament.outage = moment.outage
        if tournament.is_arena:
            tournament.round, tournament.due_at = 1, moment.now + (tournament.minutes or 0) * 60_000
            tournament.paired.create(number=1)
        elif tournament.runs_by_itself and not tournament.shows_every_round:
            tournament.due_at = moment.now
        if tournament.is_round_robin:
            tournament.rounds = (len(field) - 1 + len(field) % 2) * (2 if tournament.double else 1)
        if tournament.shows_every_round:
            rounds.add_every_round(tournament)


def allow_for_outages(tournament: Tournament, moment: Moment) -> None:
    """Move the break or the arena's end by any new outages, and begin every wait afresh."""
    if tournament.outage < moment.outage:
        outages = heartbeat.outages_between(tournament.outage, moment.outage)
        if tournament.due_at is not None:  # If the time was set back, so is this.
            tournament.due_at += sum(outage.end - outage.start for outage in outages)
        tournament.outage = moment.outage
        _begin_waits_afresh(tournament)


def hold(id: str, held: bool) -> None:
    """Stop or resume whatever a tournament does by itself. Games in progress go on."""
    with changing(id) as tournament:
        tournament.check_running()
        tournament.held = held and tournament.runs_by_itself
        _begin_waits_afresh(tournament)


def _begin_waits_afresh(tournament: Tournament) -> None:
    tournament.boards.open().filter(game=None).update(waits_until=None, ready="")


def end_all_games(id: str, previewed: str) -> None:
    """Hold the round, and leave its boards to the organiser. The `Director` stops their games."""
    with changing(id, previewed) as tournament:
        tournament.check_running()
        tournament.held = tournament.runs_by_itself
        boards = tournament.boards.open() if tournament.is_live else tournament.boards.in_progress()
        Player.objects.lock(*{player for board in boards for player in board.players} or [0])
        publish(*map(BOARD_NEWS, boards.values_list("id", flat=True)))
        boards.update(set_aside=True, waits_until=None)


def set_aside(id: str, round: int, number: int, aside: bool, shown: results.Shown) -> None:
    """Leave a board to the organiser, as for a game on a real board, or let its game start."""
    with changing(id) as tournament:
        tournament.check_running()
        board = results.locked_board(tournament, round, number, shown)
        if board.result or board.game_id:
            raise NotNow(
                f"Board {number} has {'a result' if board.result else 'a game in progress'}."
            )
        board.set_aside, board.waits_until, board.ready = aside, None, ""
        board.save()
        if not aside:
            tournament.held = False


def start_again(id: str, previewed: str) -> None:
    """Let the games of all boards that were set aside start, and release the round."""
    with changing(id, previewed) as tournament:
        tournament.check_running()
        tournament.boards.open().filter(game=None).update(set_aside=False, waits_until=None)
        tournament.held = False


def finish(id: str, moment: Moment, by: int | None = None, previewed: str | None = None) -> None:
    """Finish, however many rounds are left. An arena's games in progress are played out first."""
    with changing(id, previewed) as tournament:
        if tournament.is_finished:
            return
        tournament.check_running()
        if not tournament.boards.in_progress().exists():
            close(tournament, by)
        elif tournament.is_arena:
            allow_for_outages(tournament, moment)
            tournament.due_at = min(moment.now, tournament.due_at or 0)
        else:
            raise NotNow("Games are being played. Wait for them, or end all games first.")


def close(tournament: Tournament, by: int | None = None) -> None:
    """Rate what was typed, and mark a locked tournament as finished."""
    results.rate(tournament, tournament.boards.all(), by)
    if tournament.is_swiss and tournament.round and not rounds.has_begun(tournament):
        rounds.remove_latest(tournament)  # Its bye would be a point for a round that never was.
    if tournament.is_round_robin:
        stayed = still_entered(tournament, tournament.entrants.values_list("player", flat=True))
        tournament.entrants.exclude(player__in=stayed).update(missed_the_finish=True)
    tournament.status, tournament.finished_at = Status.FINISHED, timezone.now()
    tournament.held, tournament.dead_end, tournament.due_at = False, "", None


def delete(id: str, previewed: str) -> None:
    with changing(id, previewed) as tournament:
        if tournament.boards.begun().exists():
            raise NotNow("It has results or games, so it can be finished but not deleted.")
        tournament.delete()
