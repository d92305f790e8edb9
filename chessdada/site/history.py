"""Lists a player's games with their rating changes, and the other changes in between."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from chessdada.players import schemas
from chessdada.players.models import Player
from chessdada.web.viewer import Viewer
from chessdada.words import Text, pgettext_lazy
from games.models import Game, games_with_players
from ratings.ledger import entries_for
from ratings.models import Entry, Kind

MAX_OTHER_ENTRIES = 200
OUTCOMES = {
    "won": pgettext_lazy("one game", "Won"),
    "lost": pgettext_lazy("one game", "Lost"),
    "drew": pgettext_lazy("one game", "Drew"),
    "aborted": pgettext_lazy("one game", "Aborted"),
    "voided": pgettext_lazy("one game", "Voided"),
    "playing": pgettext_lazy("one game", "Playing"),
}


@dataclass(frozen=True)
class Row:
    """A game from one player's side, a change to their rating, or both."""

    at: datetime
    entry: Entry | None
    game: Game | None = None
    color: str = ""
    opponent: Player | None = None
    opponent_then: schemas.Player | None = None  # with the rating that they had
    outcome: str = ""  # a key of `OUTCOMES`
    reason: str = ""
    is_hidden: bool = False  # The entry is of a game that the viewer may not see.

    @property
    def outcome_in_words(self) -> Text:
        return OUTCOMES[self.outcome]


def of_games(player: Player, ids: list[str]) -> list[Row]:
    games = games_with_players(ids, with_moves=False)
    by_game = {entry.game_id: entry for entry in entries_for(ids) if entry.player_id == player.id}
    return [_as_played(game, player, by_game.get(game.id)) for game in games]


def with_other_changes(
    rows: list[Row], player: Player, viewer: Viewer, after: datetime | None, until: datetime | None
) -> list[Row]:
    """Add a period's corrections, and the changes from games that the viewer may not see."""
    entries = Entry.objects.filter(player=player.id).order_by("-id")
    if after:
        entries = entries.filter(at__gt=after)
    if until:
        entries = entries.filter(at__lte=until)
    own = Q(player=viewer.player) | Q(opponent=viewer.player) if viewer.player else Q()
    listed = Q(kind=Kind.GAME) & (viewer.group_is_seen("game__group") | own)
    ids = list(entries.exclude(listed).values_list("id", flat=True)[:MAX_OTHER_ENTRIES])
    found = Entry.objects.of(player.id).filter(id__in=ids) if ids else []
    others = [
        Row(entry.at, entry, is_hidden=entry.is_of_a_game_hidden_from(viewer)) for entry in found
    ]
    # A game goes where it changed the rating, which for a daily game is long after its start.
    return sorted([*rows, *others], key=lambda row: (row.entry or row).at, reverse=True)


def _as_played(game: Game, player: Player, entry: Entry | None) -> Row:
    color = game.color_of(player.id)
    assert color is not None
    opponent = game.player(color.other)
    then = schemas.player_as_rated(
        opponent, game.rating_of(color.other), game.games_of(color.other)
    )
    outcomes = {color.wins: "won", color.other.wins: "lost", "1/2-1/2": "drew", "": "aborted"}
    outcome = "voided" if game.voided else outcomes[game.result] if game.ended_at else "playing"
    reason = "" if game.aborted or game.is_recorded else game.reason_in_words
    return Row(game.started_at, entry, game, color, opponent, then, outcome, reason)
