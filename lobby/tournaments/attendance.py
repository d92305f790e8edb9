"""Records who has come to a round, and seats those who come after it was paired."""

from collections.abc import Collection

from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import gettext, gettext_lazy
from lobby.tournaments import entries, rounds, systems
from lobby.tournaments.locking import changing
from lobby.tournaments.models import Bye, NotNow, Tournament, players_of
from lobby.tournaments.play import news
from lobby.tournaments.rules.crosstable import Pair, Task

TOO_FEW = gettext_lazy("A round needs at least two players who are here.")


def named(names: Collection[str]) -> list[Player]:
    """Return the players who have these handles, or refuse a handle that nobody has."""
    players = list(Player.objects.named_any(names).order_by("id"))
    known = {player.username.lower() for player in players}
    if unknown := [name for name in names if name.lower() not in known]:
        name = unknown[0][:40]
        raise Refusal(
            Code.NOT_FOUND, gettext("There is no player called “%(name)s”.", name=name), "present"
        )
    return players


def mark(id: str, round: int, present: Collection[Player], by: Viewer) -> bool:
    """Mark everyone but these players as absent from the next round.

    Return False, and change nothing, if that round has been paired.
    """
    with changing(id) as tournament:
        systems.of(tournament).check("byes")
        if not rounds.is_due(tournament, round):
            return False
        if len(present) < 2:
            raise BadMessage(TOO_FEW, "present")
        tournament.entrants.update(absent_from=round)
        _admit(tournament, round, present, by)
        tournament.dead_end = ""
        return True


def seat_latecomers(id: str, round: int, players: Collection[Player], by: Viewer) -> None:
    """Pair latecomers with each other and with whoever has the bye. The other boards stay."""
    with changing(id) as tournament:
        tournament.check_running()
        systems.of(tournament).check("changing_rounds")
        if round != tournament.round or not round:
            raise NotNow(gettext("A latecomer can join only the latest round."))
        boards = tournament.boards.filter(round=round)
        seated = players_of(boards)
        if not (late := [player for player in players if player.id not in seated]):
            return
        _admit(tournament, round, late, by)
        system, bye = systems.of(tournament), boards.filter(black=None)
        waiting = {player.id for player in late} | system.way.still_entered(players_of(bye))
        bye.delete()
        numbers = tuple(sorted(system.numbers[player] for player in waiting))
        task = Task(system.crosstable, round, numbers, tuple(system.apart))
        pairs: list[Pair] = [(numbers[0], None)]
        if len(numbers) > 1:
            pairs = system.pair(task, allow_rematches=True)
        added = rounds.add_boards(system, pairs, after=boards.exclude(black=None).count())
        news.tell_paired(tournament, added, system.bye_worth)


def _admit(tournament: Tournament, round: int, players: Collection[Player], by: Viewer) -> None:
    """Enter or bring back any of the players who need it, and cancel their byes for the round."""
    entered = systems.of(tournament).way.still_entered([player.id for player in players])
    if new := [player for player in players if player.id not in entered]:
        entries.enter(tournament.id, new, by)
    theirs = tournament.entrants.filter(player__in=players)
    theirs.update(absent_from=None)
    Bye.objects.filter(entrant__in=theirs, round=round).delete()
