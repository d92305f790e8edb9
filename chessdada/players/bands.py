"""What a rating says about its holder: the start, the floor, the `?` and the bands."""

from dataclasses import dataclass
from typing import Literal

START = 1200
FLOOR = 100
MAX_TYPED = 4000  # Far above any rating that is earned, so a higher one is a typing mistake.
PROVISIONAL_GAMES = 20

BandName = Literal["green", "blue", "purple", "orange", "red"]


@dataclass(frozen=True)
class Band:
    name: BandName
    label: str
    lowest: int


BANDS = (
    Band("green", "learning", FLOOR),
    Band("blue", "club beginner", 1200),
    Band("purple", "intermediate", 1500),
    Band("orange", "advanced", 1800),
    Band("red", "expert", 2100),
)


def band_of(rating: int) -> Band:
    return next((band for band in reversed(BANDS) if rating >= band.lowest), BANDS[0])


def is_provisional(games: int) -> bool:
    return games < PROVISIONAL_GAMES


def shown(rating: int, provisional: bool) -> str:
    return f"{rating}?" if provisional else str(rating)
