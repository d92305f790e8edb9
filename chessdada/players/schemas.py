"""Players as clients see them."""

from dataclasses import dataclass

from chessdada.players import bands, models

# What a `Player` does not need, and costs most to read.
UNSHOWN = ("password", "email", "last_login", "joined_at", "seen_at", "erased_at", "revoked_at")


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


def player(row: models.Player) -> Player:
    return player_as_rated(row, row.rating, row.games)


def player_as_rated(row: models.Player, rating: int, games: int) -> Player:
    """Describe a player under today's name, with the rating that they had at some time."""
    band = bands.band_of(rating).name
    return Player(row.username, rating, bands.is_provisional(games), band, row.guest, row.bot)


def profile(row: models.Player) -> Profile:
    return Profile(
        **vars(player(row)),
        games=row.games,
        wins=row.wins,
        losses=row.losses,
        draws=row.draws,
        peak=row.peak,
        earlier_games=row.earlier_games,
    )
