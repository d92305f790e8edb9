"""Reporting a line or a game, and reading and closing a report."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone

from chessdada.live.feed.changes import publish
from chessdada.notifications.telling import Event, notify_each
from chessdada.players.models import Player
from chessdada.refusal import BadMessage, Code, Refusal
from chessdada.web.viewer import Viewer
from chessdada.words import gettext
from games.models import find_game
from lobby.chat import lines
from lobby.models import Line, Report
from lobby.topics import REPORTS

LINES_AROUND = 8
REPORTS_PER_HOUR = 20
MAX_KEPT = 10 * lines.MAX_CHARACTERS  # of one player's words about one thing

# Each is sent inside its transaction, and the first with the `report`.
report_sent, report_closed = Signal(), Signal()


@transaction.atomic
def send(viewer: Viewer, line: int | None, game: str | None, text: str) -> None:
    """Report a line or a game. Reporting it again adds any new words, and reopens the report."""
    assert viewer.player is not None
    player, text = viewer.player, lines.checked(text)
    about: dict[str, object]
    if game is not None and line is None:
        about = {"game": find_game(game, viewer)}
    elif line is not None and game is None:
        about = {"line": lines.seen_by(viewer).filter(id=line).first()}
    else:
        raise BadMessage("Report either a line or a game.")
    if None in about.values():
        raise Refusal(Code.NOT_FOUND, gettext("There is no such message."))
    Player.objects.lock(player)
    now, hour = timezone.now(), timedelta(hours=1)
    # Reports from far in the future were made before the clock was set back.
    lately = Report.objects.filter(player=player, at__gt=now - hour, at__lt=now + hour)
    if settings.RATE_LIMITS and lately.count() >= REPORTS_PER_HOUR:
        raise Refusal(
            Code.RATE_LIMITED,
            gettext(
                "You may send %(reports_per_hour)s reports an hour.",
                reports_per_hour=REPORTS_PER_HOUR,
            ),
        )
    made, _ = Report.objects.get_or_create(player_id=player, defaults=None, **about)
    if text not in made.text:
        made.text = f"{made.text} {text}".strip()[-MAX_KEPT:]
    made.closed = False
    made.save()
    publish(REPORTS())
    report_sent.send(Report, report=made)


def conversation(report: Report) -> list[Line]:
    """Return the lines around a reported line, or the latest lines of a reported game."""
    said = Line.objects.select_related("player").order_by("-id")
    if (line := report.line) is None:
        return list(said.filter(game=report.game)[: lines.LINES_OF_HISTORY])[::-1]
    said = said.filter(game=line.game, room=line.room)
    before, after = said.filter(id__lte=line.id), said.filter(id__gt=line.id).reverse()
    return [*list(before[: LINES_AROUND + 1])[::-1], *after[:LINES_AROUND]]


def reported(report: Report) -> list[Player]:
    """Return the author of a reported line, or a reported game's players but for the reporter."""
    if report.line:
        return [report.line.player]
    assert report.game is not None
    return [each for each in (report.game.white, report.game.black) if each != report.player]


@transaction.atomic
def close(report: Report) -> None:
    """Close a report and any others about the same thing, and tell those who sent them."""
    still_open = Report.objects.filter(line=report.line_id, game=report.game_id, closed=False)
    text = gettext("Your report has been looked at. Thank you for sending it.")
    event = Event("report_closed", text, reverse("lobby"), "own-report")
    notify_each((player, event) for player in still_open.values_list("player", flat=True))
    still_open.update(closed=True)
    report_closed.send(Report)
