"""Pairs a round, and lets the organiser change or take back one that has not begun."""

from collections.abc import Sequence
from datetime import datetime

from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.words import gettext, in_english, ngettext
from lobby.tournaments import play, results, systems, terms
from lobby.tournaments.locking import changing
from lobby.tournaments.models import Board, Bye, KeptApart, NotNow, Tournament, players_of
from lobby.tournaments.play import news, timetable
from lobby.tournaments.rules.crosstable import BYE_RESULTS, Pair, Task
from lobby.tournaments.systems.reading import Reading

MAX_ATTEMPTS = 3


class Outdated(NotNow):
    def __init__(self) -> None:
        super().__init__(
            gettext("Entries or results changed while the round was being paired. Try again.")
        )


def pair(id: str, number: int, by: int | None = None, *, allow_rematches: bool = False) -> None:
    """Pair a round, unless that has been done. This can take seconds, so hold no transaction."""
    for attempts_left in reversed(range(MAX_ATTEMPTS)):
        if (asked := question(id, number)) is None:
            return
        try:
            store(id, asked[1], answer(*asked, allow_rematches=allow_rematches), by)
            return
        except Outdated:
            if not attempts_left:
                raise


def question(id: str, number: int) -> tuple[Tournament, Task] | None:
    """Return what pairing a round depends on, or None if it has been paired."""
    tournament = Tournament.objects.get(id=id)
    return (
        (tournament, systems.of(tournament).task_now(number))
        if is_due(tournament, number)
        else None
    )


def answer(
    tournament: Tournament, task: Task, *, allow_rematches: bool = False
) -> list[Pair] | str:
    """Return a round's boards, or else why there are none. This makes no query."""
    try:
        return systems.of(tournament).pair(task, allow_rematches=allow_rematches)
    except Refusal as refusal:
        return in_english(refusal.message)


def store(
    id: str, task: Task, pairs: list[Pair] | str, by: int | None, *, by_itself: bool = False
) -> None:
    """Store an `answer`, if its question still stands. This closes the round before."""
    with changing(id) as tournament:
        if not is_due(tournament, task.round) or (by_itself and tournament.held):
            return
        system = systems.of(tournament)
        if not system.still_has(task):
            raise Outdated()
        tournament.due_at = None
        if isinstance(pairs, str):
            tournament.dead_end = pairs
        else:
            results.rate(tournament, tournament.boards.all(), by)
            boards = add_round(system, pairs)
            # A game that the site starts at once needs no announcing on its players' pages.
            interrupts = not system.way.runs_by_itself
            news.tell_paired(tournament, boards, system.bye_worth, interrupts=interrupts)
            booked = Bye.objects.filter(entrant__tournament=tournament, round=task.round)
            left = system.way.have_left(booked.values_list("entrant__player", flat=True))
            booked.filter(entrant__player__in=left).delete()  # Those who have left get no bye.
    if isinstance(pairs, str):
        raise Refusal(Code.NO_PAIRING, pairs)


def pair_by_hand(id: str, number: int, names: Sequence[tuple[str, str]], by: int | None) -> None:
    """Pair a round as the organiser says. An empty name for Black gives the bye."""
    if (asked := question(id, number)) is None:
        raise NotNow(gettext("Round %(number)s has been paired.", number=number))
    tournament, task = asked
    systems.of(tournament).check("changing_rounds")
    numbers = {each.player.username: n for n, each in enumerate(Reading(tournament).entrants, 1)}
    pairs: list[Pair] = [(numbers.get(white, 0), numbers.get(black)) for white, black in names]
    are_known = all(white in numbers and (not black or black in numbers) for white, black in names)
    if not (are_known and task.is_answered_by(pairs)):
        raise BadMessage(
            gettext("Every player who is present needs exactly one board, or the one bye.")
        )
    store(id, task, pairs, by)


def is_due(tournament: Tournament, number: int) -> bool:
    """Say whether a round is the one to pair, or has been paired. Refuse any other."""
    if 1 <= number <= tournament.round:
        return False
    tournament.check_running()
    if not 1 <= number <= systems.of(tournament).last_round:
        raise Refusal(Code.NOT_FOUND, gettext("There is no round %(number)s.", number=number))
    if number > tournament.round + 1:
        raise NotNow(gettext("Round %(round)s comes first.", round=tournament.round + 1))
    if missing := tournament.boards.open().count():
        raise NotNow(
            ngettext(
                "Round %(round)s still has %(count)s board without a result.",
                "Round %(round)s still has %(count)s boards without a result.",
                missing,
                round=tournament.round,
            )
        )
    return True


def add_round(reading: Reading, pairs: list[Pair]) -> list[Board]:
    tournament = reading.tournament
    tournament.round, tournament.dead_end = tournament.round + 1, ""
    tournament.paired.create(number=tournament.round)
    return add_boards(reading, pairs)


def add_boards(reading: Reading, pairs: list[Pair], after: int = 0) -> list[Board]:
    """Add boards to the latest round, with the numbers that follow `after`."""
    tournament = reading.tournament
    return Board.objects.bulk_create(
        Board(
            tournament=tournament,
            round=tournament.round,
            number=number,
            white_id=reading.entrant(white).player_id,
            black_id=reading.entrant(black).player_id if black else None,
            result="" if black else BYE_RESULTS[tournament.bye_points],
        )
        for number, (white, black) in enumerate(pairs, after + 1)
    )


def set_time(id: str, number: int, time: datetime | None) -> None:
    """Give a live round its own time, or with None let it follow the round before as usual."""
    terms.check_not_past(time := terms.checked_moment(time, "starts_at"), "starts_at")
    with changing(id) as tournament:
        tournament.check_not_finished()
        if not (system := systems.of(tournament)).has_timetable:
            raise NotNow(gettext("Only the rounds of a live tournament start at a set time."))
        first = max(2, tournament.round + 1)
        if not first <= number <= (system.last_round or terms.MAX_ROUNDS):
            raise BadMessage(
                gettext("Choose a round after the first that has not been paired."), "round"
            )
        tournament.round_times.pop(str(number), None)
        if time:
            tournament.round_times[str(number)] = round(time.timestamp() * 1000)
        times = list(timetable.own_times(tournament).values())
        if times != sorted(times):
            raise BadMessage(gettext("A round cannot start before an earlier round."), "starts_at")
        if number == tournament.round + 1:
            tournament.due_at = None  # The `Director` works it out again.


def set_deadline(id: str, number: int, deadline: datetime | None) -> None:
    with changing(id) as tournament:
        tournament.paired.filter(number=number).update(deadline=deadline)


def swap(id: str, number: int, one: Player, other: Player, previewed: str) -> None:
    """Exchange two players' places in a round. Two at one board exchange colours."""
    with changing(id, previewed) as tournament:
        _check_not_begun(tournament, number)
        boards = list(tournament.boards.filter(round=number))
        places = {one.id: other.id, other.id: one.id}
        if len(places) < 2 or not places.keys() <= players_of(boards):
            raise BadMessage(gettext("Choose two different players of this round."))
        for board in (each for each in boards if places.keys() & each.players):
            board.white_id = places.get(board.white_id, board.white_id)
            board.black_id = board.black_id and places.get(board.black_id, board.black_id)
            if board.black_id is None and play.of(tournament).have_left(board.players):
                raise BadMessage(
                    gettext(
                        "A player who is out of the tournament cannot have the bye. Take back the "
                        "round, and pair it again."
                    )
                )
            _save_changed(tournament, board)


def take_back(id: str, number: int, previewed: str) -> None:
    with changing(id, previewed) as tournament:
        _check_not_begun(tournament, number)
        remove_latest(tournament)
        tournament.held = play.of(tournament).runs_by_itself  # Or it would be paired again.


def remove_latest(tournament: Tournament) -> None:
    boards = tournament.boards.filter(round=tournament.round)
    news.withdraw_pairings(tournament, players_of(boards))
    boards.delete()
    tournament.paired.filter(number=tournament.round).delete()
    tournament.round, tournament.due_at = tournament.round - 1, None


def give_the_bye_a_game(
    id: str, round: int, number: int, opponent: Player, shown: results.Shown
) -> None:
    """Seat someone who has no board in the latest round, such as a latecomer, against its bye."""
    with changing(id) as tournament:
        tournament.check_running()
        boards = tournament.boards.filter(round=round)
        board = results.locked_board(tournament, round, number, shown)
        if round != tournament.round or board.black_id:
            raise NotNow(gettext("Only the latest round’s bye can be given a game."))
        if not play.of(tournament).still_entered([opponent.id]) or boards.of(opponent.id).exists():
            raise BadMessage(
                gettext("Choose a player who is present, and has no board in this round.")
            )
        tournament.entrants.get(player=opponent).byes.filter(round=round).delete()
        tournament.entrants.filter(player=opponent).update(absent_from=None)
        board.black, board.result, tournament.due_at = opponent, "", None
        _save_changed(tournament, board)


def _save_changed(tournament: Tournament, board: Board) -> None:
    both = tournament.entrants.filter(player__in=board.players)
    if apart := KeptApart.objects.filter(one__in=both, other__in=both).first():
        one, other = apart.one.player, apart.other.player
        raise BadMessage(
            gettext(
                "%(one)s and %(other)s are kept apart. Let them meet first, under Players.",
                one=one,
                other=other,
            )
        )
    board.waits_until, board.ready = None, ""
    board.save()
    news.tell_paired(tournament, [board], systems.of(tournament).bye_worth)


def _check_not_begun(tournament: Tournament, number: int) -> None:
    tournament.check_running()
    (system := systems.of(tournament)).check("changing_rounds")
    if number != tournament.round or number == 0:
        raise NotNow(gettext("Only the latest round can be changed."))
    if not system.may_change_round:
        raise NotNow(gettext("Round %(number)s has begun.", number=number))


def set_rounds(id: str, rounds: int | None) -> None:
    """Change the number of rounds. A system that needs no last round also takes None."""
    with changing(id) as tournament:
        (system := systems.of(tournament)).check("changing_rounds")
        tournament.check_not_finished()
        least, most = max(1, tournament.round), system.max_rounds
        is_open = rounds is None and system.usual_rounds is None
        if not (is_open or least <= (rounds or 0) <= most):
            raise BadMessage(
                gettext(
                    "The tournament can have from %(least)s to %(most)s rounds.",
                    least=least,
                    most=most,
                ),
                "rounds",
            )
        tournament.rounds, tournament.dead_end = rounds, ""
        system.drop_byes_without_a_round()
