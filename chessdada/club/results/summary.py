"""Sums up what a batch of results does, for its preview."""

from datetime import date

from chessdada.club.people import in_words, latest_games
from chessdada.players.names import full_names
from chessdada.players.names.shown_names import ShownNames
from ratings.models import Entry
from ratings.recorded import Change, Outcome, net_changes


def changes(entries: list[Entry], names: ShownNames) -> list[Change]:
    """Return each player's change, by name."""
    return sorted(net_changes(entries), key=lambda each: full_names.folded(names.of(each.player)))


def notes(outcome: Outcome, known: int, names: ShownNames) -> list[str]:
    """Say what is entered out of order, and what was recorded before, with `known` other games."""
    games, said = [game for _, game in outcome.added], []
    if count := len(outcome.skipped) + known:
        were = "1 game was" if count == 1 else f"{count:,} games were"
        said.append(f"{were} recorded before, and will not be added again.")
    if count := len({entry.game_id for entry in outcome.voids}):
        said.append(f"Recorded games that are voided, since the file corrects them: {count:,}.")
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
            f"{'1 game is' if count == 1 else f'{count:,} games are'} dated before a player’s "
            f"latest game: {names.of(player)} has played since, on {in_words(latest[player.id])}. "
            "Every game is rated from the ratings as they now stand."
        )
    return said
