"""Tells players of the entries that they did not see happen: corrections, and recorded games."""

from collections.abc import Iterable

from chessdada.notifications.models import OTHER
from chessdada.notifications.telling import Event, notify_each
from chessdada.words import Number, filled, gettext, gettext_noop, joined, ngettext
from ratings import elo
from ratings.models import Entry, Kind

_RESULTS = {
    elo.WIN: gettext_noop("Beat %(opponent)s"),
    elo.DRAW: gettext_noop("Drew with %(opponent)s"),
    elo.LOSS: gettext_noop("Lost to %(opponent)s"),
}


def tell_of(entries: Iterable[Entry]) -> None:
    notify_each((entry.player_id, _event(entry)) for entry in entries)


def _event(entry: Entry) -> Event:
    event, day = (entry.game.event, entry.game.played_on) if entry.game else ("", None)
    occasion = joined([event, day or ""], ", ")
    what = what_happened(entry, OTHER)
    what = (
        gettext("%(what)s (%(occasion)s).", what=what, occasion=occasion)
        if occasion
        else joined([what, "."], "")
    )
    text = joined(
        [
            what,
            gettext(
                "New rating: %(after)s (%(change)s).",
                after=entry.after,
                change=Number(entry.change, signed=True),
            ),
        ]
    )
    return Event(
        "result" if entry.kind == Kind.GAME else "correction",
        joined([text, gettext("“%(text)s”", text=entry.note)]) if entry.note else text,
        f"{entry.player.get_absolute_url()}#games",
        other_id=entry.opponent_id,
    )


def what_happened(entry: Entry, opponent: str) -> str:
    """Return the start of a sentence about an entry, such as `Beat Ada`."""
    if entry.score is not None:
        return filled(_RESULTS[entry.score], {"opponent": opponent})
    if entry.undoes:
        return gettext("Adjustment to %(after)s undone", after=entry.undoes.after)
    return {
        Kind.VOID: gettext("Game against %(opponent)s voided", opponent=opponent),
        Kind.REFUND: gettext("Points lost to %(opponent)s returned", opponent=opponent),
        Kind.OPENING: ngettext(
            "Rating brought from elsewhere, with %(count)s game",
            "Rating brought from elsewhere, with %(count)s games",
            entry.games,
        ),
        Kind.ADJUSTMENT: gettext("Adjusted by an admin"),
    }[Kind(entry.kind)]
