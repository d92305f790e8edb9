"""Players as clients see them."""

from dataclasses import dataclass

from chessdada.players import bands, models
from chessdada.web.viewer import Viewer

# What a `Player` does not need, and costs most to read.
UNSHOWN = (
    *("password", "email", "last_login", "joined_at", "seen_at", "erased_at", "revoked_at"),
    *("folded_full_name", "named_by_organiser", "has_slip_password", "played_on", "preferences"),
    *("slip_expires_on", "self_registered", "suspended_until", "suspension_message"),
)


def unshown(*relations: str) -> list[str]:
    """Return the fields of these related players that a query can `defer`."""
    return [f"{relation}__{field}" for relation in relations for field in UNSHOWN]


@dataclass(frozen=True)
class Player:
    name: str
    rating: int
    provisional: bool
    band: bands.BandName
    guest: bool
    bot: bool


@dataclass(frozen=True)
class Profile(Player):
    games: int
    wins: int
    losses: int
    draws: int
    peak: int
    earlier_games: int  # brought from elsewhere; `games` includes them
    full_name: str | None  # None if they have none, or if the caller may not see it


@dataclass(frozen=True)
class Group:
    slug: str
    name: str
    members: int


def player(row: models.Player) -> Player:
    return player_as_rated(row, row.rating, row.games)


def player_as_rated(row: models.Player, rating: int, games: int) -> Player:
    """Describe a player under today's name, with the rating that they had at some time."""
    band = bands.band_of(rating).name
    return Player(row.username, rating, bands.is_provisional(games), band, row.guest, row.bot)


def full_name(row: models.Player, viewer: Viewer) -> str | None:
    """Return a player's full name, if they have one and the viewer may see it."""
    return row.full_name if row.full_name and viewer.sees_full_name(row.id) else None


def own_profile(row: models.Player) -> Profile:
    return profile(row, Viewer(row.id))


def profile(row: models.Player, viewer: Viewer) -> Profile:
    return Profile(
        **vars(player(row)),
        games=row.games,
        wins=row.wins,
        losses=row.losses,
        draws=row.draws,
        peak=row.peak,
        earlier_games=row.earlier_games,
        full_name=full_name(row, viewer),
    )
