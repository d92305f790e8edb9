"""What every way of playing has: who can play, and when a board's game starts."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import ClassVar, NamedTuple, cast

from chessdada.live.process.heartbeat import Moment
from chessdada.players.groups import visibility
from chessdada.players.models import Club
from chessdada.refusal import Code, Refusal
from chessdada.words import Text, gettext
from games import lifecycle
from lobby.models import Presence, Room
from lobby.models.presence import Presences
from lobby.tournaments.models import Absence, Board, Entrant, Tournament


class Due(NamedTuple):
    """A board whose game is to start, unless players forfeit it or a wait for them begins."""

    board: Board
    missing: Collection[int] = ()
    waits_until: int | None = None


class Way:
    """How one tournament's games are played. Its template parts are in `tournaments/<key>/`."""

    key: ClassVar[str]  # as it is stored
    name: ClassVar[Text]
    about: ClassVar[Text]
    settings: ClassVar[tuple[str, ...]]  # the parts of the setup form that apply to it
    do_not_call_in_templates = True  # The setup form is given the class.
    is_online = True
    runs_by_itself = False  # The site pairs its rounds, starts its games and finishes it.
    is_simultaneous = False  # All games of a round start together, so rounds cannot overlap.

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    def __str__(self) -> str:
        return str(self.tournament.time_control)

    def able_to_play(self, entrants: Iterable[Entrant]) -> list[Entrant]:
        """Leave out whoever has since been suspended or shut out, or has left the group."""
        club, group = Club.current(), self.tournament.group_id
        admits_guests = club.admits_guests and "guests" in self.settings
        able = [
            entrant
            for entrant in entrants
            if entrant.player.is_active
            and not entrant.player.shut_out
            and not entrant.player.bot
            and (admits_guests or not entrant.player.guest)
        ]
        if group is None:
            return able
        viewers = visibility.viewers([entrant.player_id for entrant in able], club)
        return [each for each in able if viewers[each.player_id].sees_group(group)]

    def still_entered(self, players: Collection[int], *excused: Absence) -> set[int]:
        """Return the players who are entered, able to play, and not absent unless excused."""
        entrants = self.tournament.entrants.filter(player__in=players, absence__in=("", *excused))
        return {each.player_id for each in self.able_to_play(entrants.select_related("player"))}

    def have_left(self, players: Collection[int]) -> set[int]:
        """Return the players who are out of the tournament. Missing a game is not leaving."""
        return set(players) - self.still_entered(players, Absence.NO_SHOW)

    def who_is_there(self, players: Collection[int]) -> set[int]:
        """Leave out the players whom the site knows to be away from the next round."""
        return set(players)

    def boards_due(self, boards: list[Board], now: int) -> Iterable[Due]:
        """Return the waiting boards for which the site should now do something."""
        return ()

    def say_ready(self, board: Board, player: int, moment: Moment, *, ready: bool) -> None:
        raise Refusal(Code.FORBIDDEN, gettext("That game is not yours to start."))

    def start_game(self, board: Board, moment: Moment, round: str) -> None:
        """Start a board's game, and save the board. The caller has locked its players."""
        board.game = lifecycle.start(
            board.white_id,
            cast(int, board.black_id),
            self.tournament.time_control,
            room=self._room,
            rated=self.tournament.rated,
            moment=moment,
            group=self.tournament.group_id,
            event=self.tournament.name,
            round=round,
        )
        board.waits_until, board.ready = None, ""
        board.save()

    @cached_property
    def _room(self) -> str:
        """The slug of the tournament's room, or the lobby's if that can no longer be used."""
        group, chosen = self.tournament.group_id, self.tournament.room
        slugs = [room.slug for room in Room.objects.all() if room.group_id in (None, group)]
        return chosen if chosen in slugs else slugs[0]


def idle(players: Collection[int]) -> Presences:
    """Return the connections of those players who are in no game. A waiting seat is no game."""
    return Presence.objects.filter(player__in=players, player__seat__table__game=None)


def free(players: Collection[int]) -> set[int]:
    """Return the players who are connected and in no game."""
    return set(idle(players).connected().values_list("player", flat=True))
