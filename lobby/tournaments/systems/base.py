"""What every tournament system has, with the defaults of one that pairs a round at a time."""

from collections.abc import Collection
from functools import cached_property
from typing import Any, ClassVar, Literal

from msgspec.structs import replace

from chessdada.live.process.heartbeat import Moment
from chessdada.players.models import Player
from chessdada.refusal import Code, Refusal
from chessdada.web import previews
from chessdada.words import Text, gettext, gettext_lazy, in_english
from games.rules.terms import Color
from lobby.tournaments.models import Absence, Board, Boards, Bye, NotNow, players_of
from lobby.tournaments.play import news, timetable
from lobby.tournaments.play.base import Way
from lobby.tournaments.rules import fide, fractions
from lobby.tournaments.rules.crosstable import POINTS, Pair, ScorePart, Standing, Task, forfeit
from lobby.tournaments.systems.reading import Reading

Control = Literal["byes", "keeping_apart", "late_entries", "changing_rounds"]
KEPT_APART = gettext_lazy("There is no pairing that keeps the chosen players apart.")
RECONNECTING_MS = 15_000  # A break lasts at least this long after an outage.


class System(Reading):
    """How one tournament is paired, scored and shown.

    A new system needs a `key`, a `name`, an `about` and `pair_present`. A template in
    `tournaments/<key>/` takes the place of the part of the same name in `tournaments/`.
    """

    key: ClassVar[str]  # as it is stored, in at most 12 characters
    name: ClassVar[Text]
    about: ClassVar[Text]
    do_not_call_in_templates = True  # The setup form is given the class.
    max_players, max_rounds = 300, 30
    usual_rounds: ClassVar[int | None] = 5  # None if it can go on until it is finished
    settings: ClassVar[tuple[str, ...]] = ("rounds", "play", "tiebreaks")  # of the setup form
    only_way: ClassVar[type[Way] | None] = None
    usual_tiebreaks: ClassVar[tuple[str, ...]] = ("BH-C1", "BH", "SB")
    refused_tiebreaks: ClassVar[tuple[str, ...]] = ()
    tiebreak_rules = fide.PAIRED_BY_SCORE
    first_colors: ClassVar[tuple[Color, ...]] = tuple(Color)  # One is drawn, if none is chosen.
    results: ClassVar[tuple[str, ...]] = tuple(POINTS)  # that a board can have
    refuses: ClassVar[dict[Control, Text]] = {}  # the controls that it lacks, with the reasons
    alternative: ClassVar[type["System"] | None] = None  # It can switch to this before it starts.
    sitting_out_points: ClassVar[tuple[float, ...]] = (0, 0.5, 1)  # that an organiser can give
    points_for_a_win: ClassVar[int | None] = 1  # None if it depends on the opponent
    has_club_duty = False

    @property
    def last_round(self) -> int:
        return self.tournament.rounds or 0

    @property
    def has_rounds_left(self) -> bool:
        return self.tournament.round < self.last_round

    @property
    def bye_worth(self) -> str:
        """What the odd player's bye earns, in words for that player."""
        return {0: gettext("no point"), 0.5: gettext("half a point"), 1: gettext("a point")}[
            self.tournament.bye_points
        ]

    @property
    def bye_sign(self) -> str:
        """What the odd player's bye shows in place of a result."""
        return fractions.written(self.tournament.bye_points)

    @property
    def takes_latecomers(self) -> bool:
        """Whether players can be added to a round that has been paired."""
        return "changing_rounds" not in self.refuses

    @property
    def has_timetable(self) -> bool:
        """Whether a round can be given its own time."""
        return self.way.is_simultaneous and not self.only_way

    @property
    def forfeits_on_leaving(self) -> bool:
        """Whether leaving forfeits a player's open boards at once, since nothing else would."""
        return self.rounds_overlap and not self.way.runs_by_itself

    @property
    def has_checklist(self) -> bool:
        """Whether the organiser's pages ask who is here before each round."""
        return not self.way.is_online and self.takes_latecomers

    @property
    def pairs_only_connected(self) -> bool:
        """Whether a round leaves out whoever is not connected. A held round has every entrant."""
        return self.way.is_simultaneous and self.takes_latecomers and not self.tournament.held

    def task_now(self, round: int) -> Task:
        """Return the task of pairing a round at this moment."""
        task = self.task(round)
        if not self.pairs_only_connected:
            return task
        there = self.way.who_is_there([self.entrant(each).player_id for each in task.present])
        return _among(task, {self.numbers[player] for player in there})

    def still_has(self, task: Task) -> bool:
        """Say whether a task is up to date. Who has connected or left since does not matter."""
        fresh = self.task(task.round)
        return task == (_among(fresh, task.present) if self.pairs_only_connected else fresh)

    def drop_byes_without_a_round(self) -> None:
        """Delete the byes that new terms leave no round for."""
        Bye.objects.filter(entrant__tournament=self.tournament, round__gt=self.last_round).delete()

    def check(self, control: Control) -> None:
        if control in self.refuses:
            raise NotNow(self.refuses[control])

    def begin(self, now: int) -> list[list[Pair]]:
        """Prepare a tournament that is starting, and return any rounds that are paired at once."""
        self.tournament.due_at = now if self.way.runs_by_itself else None
        return []

    def pair(self, task: Task, *, allow_rematches: bool) -> list[Pair]:
        """Return a round's boards in order, or refuse. This must make no query."""
        if len(task.present) < 2:
            raise Refusal(Code.NO_PAIRING, gettext("Fewer than two players are present."))
        return self.pair_present(task, allow_rematches=allow_rematches)

    def pair_present(self, task: Task, *, allow_rematches: bool) -> list[Pair]:
        """Seat each of `task.present` once, and the odd player with None for an opponent."""
        raise NotImplementedError

    @property
    def rounds_overlap(self) -> bool:
        """Whether all rounds are paired at the start, and take their results in any order."""
        return False

    @property
    def rates_on_demand(self) -> bool:
        """Whether the organiser can have typed results rated without closing their round."""
        return self.rounds_overlap

    def has_closed(self, round: int) -> bool:
        """Say whether a round is over, so that a result which is typed for it is rated at once."""
        is_passed = round < self.tournament.round and not self.rounds_overlap
        return self.tournament.is_finished or is_passed

    @cached_property
    def may_change_round(self) -> bool:
        """Whether the latest round can still be changed or taken back."""
        latest = self.tournament.boards.filter(round=self.tournament.round)
        is_offered = "changing_rounds" not in self.refuses
        return is_offered and self.tournament.round > 0 and not latest.begun().exists()

    def games_due(self, now: int, free_since: dict[int, int]) -> list[Any]:
        """Return what `start_games` should now be given. Here that is the ids of some boards."""
        boards = list(self.tournament.boards.waiting())
        return [due.board.id for due in self.way.boards_due(boards, now)] if boards else []

    def start_games(self, due: list[Any], moment: Moment) -> None:
        """Start, forfeit or begin to wait for some of the `games_due`, if they are still due."""
        # Only a change under the tournament's lock can touch a board that has no game.
        if not (boards := list(self.tournament.boards.waiting().filter(id__in=due))):
            return
        Player.objects.lock(*players_of(boards))
        for board, missing, waits_until in list(self.way.boards_due(boards, moment.now)):
            if missing:
                self.close_unplayed(board, missing)
            elif waits_until:
                board.waits_until = waits_until
                board.save()
                news.tell_paired(self.tournament, [board], self.bye_worth)
            else:
                self.way.start_game(board, moment, self.round_name(board))

    def close_unplayed(self, board: Board, missing: Collection[int]) -> None:
        """Save a board without a game. Any missing players forfeit it, and sit out later rounds.

        Where rounds overlap, one missed game must not cost a player all the others.
        """
        if missing:
            board.result = forfeit(board.players, missing)
        board.game, board.waits_until = None, None
        board.save()
        if not self.rounds_overlap:
            theirs = self.tournament.entrants.filter(player__in=missing, absence="")
            theirs.update(absence=Absence.NO_SHOW)

    def due_after_outage(self, due_at: int, length: int, now: int) -> int:
        """Return when the break ends after an outage. A round that has a time keeps it."""
        if timetable.needs_a_time(self.tournament, now):
            return due_at
        to_reconnect = min(RECONNECTING_MS, self.tournament.break_seconds * 1000)
        moved = due_at if self.tournament.has_timed_round else due_at + length
        return max(moved, now + to_reconnect) if self.way.is_simultaneous else moved

    def is_over(self, now: int) -> bool:
        """Say whether the tournament finishes by itself once no board is open."""
        return not self.tournament.held and not self.has_rounds_left

    def finish_after_games(self, now: int) -> None:
        """Answer an organiser who wants to finish while games are in progress."""
        raise NotNow(gettext("Games are being played. Wait for them, or end all games first."))

    def on_finish(self) -> None:
        """Store whatever the final standings must not read afresh."""

    @cached_property
    def standings(self) -> list[Standing]:
        codes = tuple(self.tournament.tiebreaks)
        return fide.standings(self.crosstable, codes, self.left_out, self.tiebreak_rules)

    def winners(self) -> list[int]:
        """Return the ids of the players in first place, if they scored."""
        first = (each for each in self.standings if each.rank == 1 and each.points)
        return [self.entrant(each.player).player_id for each in first]

    def score_parts(self, player: int) -> list[ScorePart]:
        """Return the working of a player's score, if it is more than the sum of their results."""
        return []

    @cached_property
    def left_out(self) -> frozenset[int]:
        """The starting numbers of those who have no place in the standings."""
        return frozenset()

    @cached_property
    def standings_of_all(self) -> list[Standing]:
        """The standings, followed by those who are left out of them, with no points."""
        last = len(self.standings) + 1
        return self.standings + [Standing(last, each, 0, {}, {}) for each in sorted(self.left_out)]

    def trf_type(self) -> str:
        """Return what a TRF file calls this system, or refuse if it cannot be written as one."""
        return in_english(self.name).title()

    def round_name(self, board: Board) -> str:
        """Return the round that a board's game carries, as in its PGN."""
        return str(board.round)

    def tabs(self) -> dict[str, str]:
        """Return the page's tabs of results, with their labels. It opens on the first."""
        first = "standings" if self.tournament.is_finished else "pairings"
        tabs = {
            "pairings": gettext("Pairings"),
            "standings": gettext("Standings"),
            "crosstable": gettext("Crosstable"),
        }
        return {first: tabs[first]} | tabs

    def listed(self, boards: Boards) -> Boards:
        """Choose which of a round's boards the page lists."""
        return boards

    def current(self, boards: Boards) -> Boards:
        """Choose which of a round's boards a projector and the sockets are shown."""
        return boards

    def crosstable_columns(self) -> range:
        return range(1, self.tournament.round + 1)

    def crosstable_cell(self, round: int, rival: int, color: str, sign: str) -> tuple[int, str]:
        """Return the column and the text for a game against the player in the place `rival`."""
        return round, f"{rival}{color}{sign}"

    def sitting_out_sign(self, round: int, player: int, points: float) -> str:
        """Return the crosstable's text for a round that a player sat out."""
        return fractions.written(points)

    def fingerprint(self) -> str:
        """Return a digest of what the organiser's controls act on, without the games' results."""
        columns = ("round", "white", "black", "set_aside", "result", "typed_on")
        rows = self.tournament.boards.values_list(*columns)
        shown = [(*board, typed_on and result) for *board, result, typed_on in rows]
        return previews.fingerprint((self.tournament.status, self.tournament.rounds, shown))


def _among(task: Task, players: Collection[int]) -> Task:
    return replace(task, present=tuple(each for each in task.present if each in players))
