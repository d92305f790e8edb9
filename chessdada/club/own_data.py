"""Writes all that the site stores about a player as one JSON file, for that player.

Every column that refers to a player is either in `GIVEN` or in `LEFT_OUT`, and a test checks that.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from axes.models import AccessAttempt
from django.apps import apps
from django.contrib.auth.decorators import login_required
from django.db.models import Model, QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.cache import never_cache

from chessdada.players.models import Player
from chessdada.players.sign_in import callers
from chessdada.web.downloads import download
from chessdada.words import json_encoder

ROWS_AT_ONCE = 100


class Part(NamedTuple):
    """The rows of a model that have the player in a column, and the values that are given."""

    model: str
    column: str
    values: str  # with spaces between them


_GAME = (
    "id kind started_at ended_at played_on white__username black__username result reason rated "
    "voided initial increment event round initial_fen final"
)
_BOARD = "tournament__name round number white__username black__username result"
GIVEN = {
    "groups": Part("players.Membership", "player", "group__name"),
    "groups_organised": Part("players.ClubGroup_organisers", "player", "clubgroup__name"),
    "roles": Part("players.Player_groups", "player", "group__name"),
    "permissions": Part("players.Player_user_permissions", "player", "permission__name"),
    "tokens": Part("players.Token", "player", "name scope_names created_at"),
    "games_as_white": Part("games.Game", "white", _GAME),
    "games_as_black": Part("games.Game", "black", _GAME),
    "games_recorded_for_others": Part("games.Game", "recorded_by", "id played_on"),
    "aborted_games": Part("lobby.Abort", "player", "game at"),
    "rating_changes": Part(
        "ratings.Entry", "player", "at kind before change after games game k expected score note"
    ),
    "tournaments": Part("tournaments.Entrant", "player", "tournament__name rating absence"),
    "tournament_byes": Part(
        "tournaments.Bye", "entrant__player", "entrant__tournament__name round points club_duty"
    ),
    "tournament_boards_as_white": Part("tournaments.Board", "white", _BOARD),
    "tournament_boards_as_black": Part("tournaments.Board", "black", _BOARD),
    "series_made": Part("series.Series", "made_by", "name created_at"),
    "open_offers": Part(
        "lobby.Table", "host", "opened_at initial increment days invited__username"
    ),
    "invitations_declined": Part("lobby.Decline", "invited", "host__username reason at"),
    "chat": Part("lobby.Line", "player", "at room game text deleted"),
    "players_blocked": Part("lobby.Block", "player", "blocked__username"),
    "reports_sent": Part("lobby.Report", "player", "at game text closed"),
    "mutes": Part("lobby.Mute", "player", "until"),
    "notifications": Part(
        "notifications.Notification", "player", "at kind text other__username read"
    ),
    "notification_choices": Part(
        "notifications.Choices",
        "player",
        "push email has_quiet_hours quiet_from quiet_until time_zone",
    ),
    "devices": Part("notifications.Device", "player", "endpoint"),
    "alerts": Part("lobby.AlertWish", "player", "speeds told_at"),
    "email_choice": Part("emails.Subscription", "player", "is_on confirmed_address"),
    "emails": Part("emails.Email", "player", "address subject queued_at"),
    "actions_as_an_admin": Part("admin.LogEntry", "user", "action_time action_flag"),
}
_FOR_ADMINS = "Only admins see it, and the file says so."
_ANOTHERS = "It is another player's."
_REPEATED = "It is worked out from what is given, or lasts only while they wait or play."
LEFT_OUT = {
    **dict.fromkeys(("fair_play.Review.player", "fair_play.Assessment.player"), _FOR_ADMINS),
    **dict.fromkeys(
        (
            *("lobby.Block.blocked", "lobby.Decline.host", "lobby.Table.invited"),
            *("notifications.Notification.other", "ratings.Entry.opponent"),
        ),
        _ANOTHERS,
    ),
    **dict.fromkeys(
        (
            *("ratings.PoolPlayer.player", "lobby.Presence.player", "lobby.Seat.player"),
            *("lobby.Table.opponent", "daily.Turn.mover", "daily.Turn.waiter"),
            "daily.ClientGame.player",
        ),
        _REPEATED,
    ),
    "players.ErasedName.player": "An erased player cannot sign in.",
}
ACCOUNT = [field.name for field in Player._meta.concrete_fields if field.name != "password"]
NOT_INCLUDED = (
    "This file leaves out your password's hash and other keys. It also leaves out what only admins "
    "see: their reasons for corrections and suspensions, other people's reports, and any review of "
    "your games for fair play. Ask an admin for those."
)


@never_cache
@login_required
def download_own(request: HttpRequest) -> StreamingHttpResponse:
    player = callers.require_player(request)
    return download(_as_json(player), "application/json", f"{player.username}.json")


def _as_json(player: Player) -> Iterator[str]:
    account = Player.objects.filter(id=player.id).values(*ACCOUNT).get()
    yield f'{{"not_included": {_encoded(NOT_INCLUDED)},\n"account": {_encoded(account)}'
    failed = AccessAttempt.objects.filter(username__iexact=player.username)
    yield from _as_list("failed_sign_ins", failed, "attempt_time failures_since_start")
    for name, part in GIVEN.items():
        model: type[Model] = apps.get_model(part.model)
        rows = model._default_manager.filter(**{part.column: player.id})
        yield from _as_list(name, rows, part.values)
    yield "}\n"


def _as_list(name: str, rows: QuerySet[Any], values: str) -> Iterator[str]:
    """Yield one list of the file, in pieces between which no cursor stays open."""
    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    yield f',\n"{name}": ['
    for start in range(0, len(ids), ROWS_AT_ONCE):
        some = rows.model._default_manager.filter(pk__in=ids[start : start + ROWS_AT_ONCE])
        lines = [f"\n  {_encoded(row)}" for row in some.order_by("pk").values(*values.split())]
        yield ("," if start and lines else "") + ",".join(lines)
    yield "]"


def _encoded(value: object) -> str:
    return json_encoder.encode(value).decode()
