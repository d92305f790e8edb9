"""Reads the terms of a seek or a challenge, and refuses what ChessDada does not have."""

import re
from typing import Annotated

import chess
from pydantic import AliasChoices, AliasPath, BaseModel, Field

from chessdada.refusal import BadMessage, Code, Refusal
from games.rules.terms import DaysAMove, TimeControl
from lobby.models import Room
from lobby.schemas import HostColor
from lobby.tables.seating import Offer

ROOMS = {True: "main", False: "casual"}  # for rated games and for unrated ones


def _of_the_clock(key: str) -> object:
    return Field(validation_alias=AliasChoices(f"clock.{key}", AliasPath("clock", key)))


class Terms(BaseModel):
    rated: bool = False
    color: HostColor = "random"
    variant: str = "standard"
    fen: str = chess.STARTING_FEN
    days: int | None = None

    def control(self, initial: int | None, increment: int | None, keys: str) -> TimeControl:
        self._check_is_standard()
        if initial is None or increment is None:
            message = f"ChessDada does not support games without a clock. Give {keys}, or days."
            raise BadMessage(message)
        return TimeControl(initial, increment)

    def daily(self, days: int, invited: str | None) -> Offer:
        self._check_is_standard()
        return Offer(self.room(), DaysAMove(days), self.color, invite=invited, by_client=True)

    def _check_is_standard(self) -> None:
        if self.variant != "standard":
            raise BadMessage("ChessDada does not support variants.", "variant")
        if self.fen not in (chess.STARTING_FEN, "startpos"):
            raise BadMessage("ChessDada does not support custom positions.", "fen")

    def room(self) -> str:
        """Admins may have changed the usual one. Then it is the first that is of the right kind."""
        for_all = Room.objects.filter(rated=self.rated, group=None)
        fitting = list(for_all.values_list("slug", flat=True))
        if not fitting:
            kind = "rated" if self.rated else "unrated"
            raise Refusal(Code.FORBIDDEN, f"This site has no room for {kind} games.")
        return ROOMS[self.rated] if ROOMS[self.rated] in fitting else fitting[0]


class Challenge(Terms):
    limit: Annotated[int | None, _of_the_clock("limit")] = None
    increment: Annotated[int | None, _of_the_clock("increment")] = None
    accept_by_token: str | None = Field(None, alias="acceptByToken")
    keep_alive_stream: bool = Field(False, alias="keepAliveStream")

    def offer(self, invited: str) -> Offer:
        if self.accept_by_token:
            raise BadMessage("ChessDada does not support acceptByToken.")
        if self.days is not None:
            if self.limit is not None:
                raise BadMessage("Give either a clock or days, not both.", "days")
            return self.daily(self.days, invited)
        control = self.control(self.limit, self.increment, "clock.limit and clock.increment")
        return Offer(self.room(), control, self.color, invite=invited)


class Seek(Terms):
    time: float | None = Field(None, ge=0, le=1_000_000)  # minutes
    increment: int | None = None
    rating_range: str = Field("", alias="ratingRange")

    def offer(self) -> Offer:
        if self.days is not None:
            if self.time is not None or self.rating_range:
                raise BadMessage("A seek with days takes no time and no ratingRange.", "days")
            return self.daily(self.days, None)
        seconds = None if self.time is None else round(self.time * 60)
        control = self.control(seconds, self.increment, "time and increment")
        if self.color != "random":
            message = "ChessDada does not support choosing a colour in a seek."
            raise BadMessage(message, "color")
        if not self.rating_range:
            return Offer(self.room(), control)
        if not (limits := re.fullmatch(r"([0-9]{1,5})-([0-9]{1,5})", self.rating_range)):
            raise BadMessage("Write a range like 1200-1600.", "ratingRange")
        return Offer(self.room(), control, min_rating=int(limits[1]), max_rating=int(limits[2]))
