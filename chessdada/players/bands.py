"""What a rating says about its holder: the start, the floor, the `?` and the bands."""

from dataclasses import dataclass
from typing import Literal

from chessdada.words import Text, gettext_lazy, pgettext_lazy

START = 1200
FLOOR = 100
MAX_TYPED = 4000  # Far above any rating that is earned, so a higher one is a typing mistake.
PROVISIONAL_GAMES = 20

BandName = Literal["green", "blue", "purple", "orange", "red"]


@dataclass(frozen=True)
class Band:
    name: BandName
    label: Text
    color: Text
    lowest: int


BANDS = (
    Band("green", pgettext_lazy("a band of ratings", "learning"), gettext_lazy("green"), FLOOR),
    Band("blue", pgettext_lazy("a band of ratings", "club beginner"), gettext_lazy("blue"), 1200),
    Band(
        "purple", pgettext_lazy("a band of ratings", "intermediate"), gettext_lazy("purple"), 1500
    ),
    Band("orange", pgettext_lazy("a band of ratings", "advanced"), gettext_lazy("orange"), 1800),
    Band("red", pgettext_lazy("a band of ratings", "expert"), gettext_lazy("red"), 2100),
)


def band_of(rating: int) -> Band:
    return next((band for band in reversed(BANDS) if rating >= band.lowest), BANDS[0])


def is_provisional(games: int) -> bool:
    return games < PROVISIONAL_GAMES


def shown(rating: int, provisional: bool) -> str:
    return f"{rating}?" if provisional else str(rating)
