"""Tells players of the entries that they did not see happen: corrections, and recorded games."""

from collections.abc import Iterable

from django.template.defaultfilters import pluralize

from chessdada.notifications.telling import Event, notify_each
from ratings import elo
from ratings.models import Entry, Kind

_RESULTS = {elo.WIN: "Beat", elo.DRAW: "Drew with", elo.LOSS: "Lost to"}


def tell_of(entries: Iterable[Entry]) -> None:
    notify_each((entry.player_id, _event(entry)) for entry in entries)


def _event(entry: Entry) -> Event:
    event, day = (entry.game.event, entry.game.played_on) if entry.game else ("", None)
    occasion = ", ".join(filter(None, (event, f"{day.day} {day:%B}" if day else "")))
    text = what_happened(entry, "{other}") + (f" ({occasion})" if occasion else "")
    text += f". New rating: {entry.after} ({entry.change:+}).".replace("-", "−").replace("+0", "0")
    return Event(
        "result" if entry.kind == Kind.GAME else "correction",
        f"{text} “{entry.note}”" if entry.note else text,
        f"{entry.player.get_absolute_url()}#games",
        other_id=entry.opponent_id,
    )


def what_happened(entry: Entry, opponent: str) -> str:
    """Return the start of a sentence about an entry, such as `Beat Ada`."""
    if entry.score is not None:
        return f"{_RESULTS[entry.score]} {opponent}"
    if entry.undoes:
        return f"Adjustment to {entry.undoes.after} undone"
    games = f"{entry.games} game{pluralize(entry.games)}"
    return {
        Kind.VOID: f"Game against {opponent} voided",
        Kind.REFUND: f"Points lost to {opponent} returned",
        Kind.OPENING: f"Rating brought from elsewhere, with {games}",
        Kind.ADJUSTMENT: "Adjusted by an admin",
    }[Kind(entry.kind)]
