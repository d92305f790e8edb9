"""The socket messages about tournaments."""

from chessdada.live.sockets.messages import Key, Message, Request
from lobby.tournaments import schemas


class Join(Request, tag="tournament.join"):
    tournament: Key


class State(Message, tag="tournament.state"):
    tournament: schemas.Tournament
    boards: list[schemas.Board]  # the latest round's
    standings: list[schemas.Standing]


class Diff(Message, tag="tournament.diff"):
    tournament: schemas.Tournament
    boards: list[schemas.Board]  # new or changed
    boards_gone: list[int]
    standings: list[schemas.Standing]  # new or changed
    standings_gone: list[str]


class Deleted(Message, tag="tournament.deleted"):
    tournament: str


class ListChanged(Message, tag="tournaments.changed"):
    pass
