"""Sums up what a batch of results does, for its preview."""

from datetime import date

from chessdada.club.people import latest_games
from chessdada.players.names import full_names
from chessdada.players.names.shown_names import ShownNames
from chessdada.words import Number, gettext, ngettext
from ratings.models import Entry
from ratings.recorded import Change, Outcome, net_changes


def changes(entries: list[Entry], names: ShownNames) -> list[Change]:
    """Return each player's change, by name."""
    return sorted(net_changes(entries), key=lambda each: full_names.folded(names.of(each.player)))


def notes(outcome: Outcome, known: int, names: ShownNames) -> list[str]:
    """Say what is entered out of order, and what was recorded before, with `known` other games."""
    games, said = [game for _, game in outcome.added], []
    if count := len(outcome.skipped) + known:
        said.append(
            ngettext(
                "%(count)s game was recorded before, and will not be added again.",
                "%(count)s games were recorded before, and will not be added again.",
                count,
            )
        )
    if count := len({entry.game_id for entry in outcome.voids}):
        said.append(
            gettext(
                "Recorded games that are voided, since the file corrects them: %(count)s.",
                count=Number(count),
            )
        )
    latest = latest_games({entry.player_id for entry in outcome.entries})
    late = [
        (game, player)
        for game in games
        for player in (game.white, game.black)
        if game.day < latest.get(player.id, date.min)
    ]
    if late:
        (_, player), count = late[0], len({game.id for game, _ in late})
        said.append(
            ngettext(
                "%(count)s game is dated before a player’s latest game: %(player)s has played "
                "since, on %(latest)s. Every game is rated from the ratings as they now stand.",
                "%(count)s games are dated before a player’s latest game: %(player)s has played "
                "since, on %(latest)s. Every game is rated from the ratings as they now stand.",
                count,
                player=names.of(player),
                latest=latest[player.id],
            )
        )
    return said
