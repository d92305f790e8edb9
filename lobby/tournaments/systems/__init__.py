"""The tournament systems. Each has one module here, and no other code asks which one it has."""

from typing import Literal, TypeAlias

from lobby.tournaments.models import Tournament
from lobby.tournaments.systems import arena, keizer, round_robin, swiss
from lobby.tournaments.systems.base import System

SYSTEMS: dict[str, type[System]] = {
    system.key: system
    for system in (swiss.Swiss, keizer.Keizer, round_robin.RoundRobin, arena.Arena)
}
LADDER: type[System] = keizer.Keizer  # A group's page starts one of these.
SystemKey: TypeAlias = Literal[*SYSTEMS]  # type: ignore[valid-type]


def of(tournament: Tournament) -> System:
    """Return a tournament's system. It keeps what it has read, so ask again after a change."""
    return SYSTEMS[tournament.system](tournament)
