"""Starting, moving along, holding and finishing a tournament."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from chessdada.live.process import heartbeat
from chessdada.live.process.heartbeat import Moment
from chessdada.players.models import Player
from chessdada.words import gettext
from lobby.tournaments import play, results, rounds, systems
from lobby.tournaments.locking import changing
from lobby.tournaments.models import Absence, Entrant, NotNow, Status, Tournament, players_of
from lobby.tournaments.play import news, timetable


def start(id: str, moment: Moment, at: datetime | None = None) -> None:
    """Fix the field and its ratings, and begin. A live round is then due to be paired."""
    with changing(id) as tournament:
        if not tournament.is_planned:
            return
        planned = systems.of(tournament)
        field = planned.way.able_to_play(
            each for each in planned.entrants if each.absence != Absence.REMOVED
        )
        if len(field) < 2:
            raise NotNow(gettext("A tournament needs at least two players to start."))
        tournament.entrants.exclude(id__in=[each.id for each in field]).delete()
        Entrant.objects.bulk_update(field, ["rating"])
        tournament.status, tournament.started_at = Status.RUNNING, at or timezone.now()
        tournament.outage = moment.outage
        system = systems.of(tournament)
        for pairs in system.begin(moment.now):
            rounds.add_round(system, pairs)
        first = tournament.boards.filter(round=1).exclude(black=None)  # A rest earns no point.
        news.tell_paired(tournament, first, system.bye_worth, interrupts=False)


def start_games(id: str, due: list[Any], moment: Moment) -> None:
    """Act on some of a system's `games_due`, unless the tournament has been stopped since."""
    with changing(id) as tournament:
        _allow_for_outages(tournament, moment)
        if tournament.is_running and not tournament.held and tournament.outage == moment.outage:
            systems.of(tournament).start_games(due, moment)


def advance(id: str, moment: Moment) -> None:
    """Allow for outages. Then, if no board is open, begin the break or finish the tournament."""
    with changing(id) as tournament:
        _allow_for_outages(tournament, moment)
        if not tournament.is_running or tournament.boards.open().exists():
            return
        if systems.of(tournament).is_over(moment.now):
            _close(tournament)
        elif not (tournament.held or tournament.dead_end) and timetable.needs_a_time(
            tournament, moment.now
        ):
            tournament.due_at = timetable.next_start(tournament, moment.now)


def say_ready(
    id: str, round: int, number: int, player: int, moment: Moment, *, ready: bool = True
) -> None:
    """Say that a player is ready for their game, where the players start their games."""
    with changing(id) as tournament:
        tournament.check_running()
        board = results.locked_board(tournament, round, number)
        play.of(tournament).say_ready(board, player, moment, ready=ready)


def _allow_for_outages(tournament: Tournament, moment: Moment) -> None:
    """Move the break or the arena's end by any new outages, and begin every wait afresh."""
    if tournament.outage < moment.outage:
        outages = heartbeat.outages_between(tournament.outage, moment.outage)
        if tournament.due_at is not None:  # If the time was set back, so is this.
            length = sum(outage.end - outage.start for outage in outages)
            system = systems.of(tournament)
            tournament.due_at = system.due_after_outage(tournament.due_at, length, moment.now)
        tournament.outage = moment.outage
        _begin_waits_afresh(tournament)


def hold(id: str, held: bool) -> None:
    """Stop or resume whatever a tournament does by itself. Games in progress go on."""
    with changing(id) as tournament:
        tournament.check_running()
        tournament.held = held and play.of(tournament).runs_by_itself
        _begin_waits_afresh(tournament)


def _begin_waits_afresh(tournament: Tournament) -> None:
    tournament.boards.open().filter(game=None).update(waits_until=None, ready="")


def end_all_games(id: str, previewed: str) -> None:
    """Hold the round, and leave its boards to the organiser. The `Director` stops their games."""
    with changing(id, previewed) as tournament:
        tournament.check_running()
        way, boards = play.of(tournament), tournament.boards.open()
        tournament.held = way.runs_by_itself
        boards = boards if way.is_simultaneous else boards.in_progress()
        Player.objects.lock(*players_of(boards) or [0])
        news.tell_set_aside(tournament, players_of(boards))
        boards.update(set_aside=True, waits_until=None)


def set_aside(id: str, round: int, number: int, aside: bool, shown: results.Shown) -> None:
    """Leave a board to the organiser, as for a game on a real board, or let its game start."""
    with changing(id) as tournament:
        tournament.check_running()
        board = results.locked_board(tournament, round, number, shown)
        if board.result or board.game_id:
            raise NotNow(
                gettext("Board %(number)s has a result.", number=number)
                if board.result
                else gettext("Board %(number)s has a game in progress.", number=number)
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
            _close(tournament, by)
        else:
            _allow_for_outages(tournament, moment)
            systems.of(tournament).finish_after_games(moment.now)


def _close(tournament: Tournament, by: int | None = None) -> None:
    """Rate what was typed, and mark a locked tournament as finished."""
    results.rate(tournament, tournament.boards.all(), by)
    if (system := systems.of(tournament)).may_change_round:
        rounds.remove_latest(tournament)  # Its bye would be a point for a round that never was.
    system.on_finish()
    tournament.status, tournament.finished_at = Status.FINISHED, timezone.now()
    tournament.held, tournament.dead_end, tournament.due_at = False, "", None
    news.tell_finished(tournament)


def delete(id: str, previewed: str) -> None:
    with changing(id, previewed) as tournament:
        if tournament.boards.begun().exists():
            raise NotNow(
                gettext(
                    "The tournament has results or games, so it can be finished but not deleted."
                )
            )
        tournament.delete()
