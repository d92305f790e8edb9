"""Prometheus metrics at `/metrics`, for admins and for a scraper that has the token."""

from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from chessdada.live.feed.notices import Notices
from chessdada.live.http.request_limits import RequestLimits
from chessdada.live.process.serving import Process, process_of
from chessdada.web.views import View
from games.live.referee import Referee
from lobby.models import Presence, Table


def metrics(request: HttpRequest) -> HttpResponse:
    """Send the metrics. A scraper's request skips the other middleware, and so has no `user`."""
    token, given = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    has_the_token = bool(token) and constant_time_compare(given, f"Bearer {token}")
    if not (has_the_token or (hasattr(request, "user") and request.user.is_staff)):
        return HttpResponse("Metrics need CHESSDADA_METRICS_TOKEN.\n", "text/plain", status=403)
    text = generate_latest(_Site(process_of(request))) + generate_latest(REGISTRY)
    return HttpResponse(text, CONTENT_TYPE_LATEST)


def under_any_host_name(view: View) -> View:
    """Middleware that answers a scraper before the host check, since it asks by address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/metrics" or settings.SESSION_COOKIE_NAME in request.COOKIES:
            return view(request)
        return metrics(request)

    return middleware


class _Site(Collector):
    def __init__(self, process: Process) -> None:
        self._process = process

    def collect(self) -> Iterator[Metric]:
        process = self._process
        yield _gauge("healthy", "1 while this process can store moves.", process.healthy)
        yield _gauge("sockets", "Open sockets of this process.", len(process.connections))
        yield _gauge("requests", "Requests that wait or run here.", process[RequestLimits].open)
        yield _gauge("games", "Live games that this process holds.", process[Referee].games_held)
        if (notices := process[Notices]).is_shared:
            yield _gauge("redis", "1 while this process reaches Redis.", notices.connected)
        decisions = process[Referee].stored
        yield _counter(
            "decisions", "Moves and other decisions that this process stored.", decisions
        )
        waited = process[Referee].seconds_storing
        yield _counter("decision_seconds", "Time that those waited for their commits.", waited)

        yield _gauge("site_processes", "Processes with a lease.", len(process.beat.leases))
        yield _counter("site_outages", "Outages, restarts included.", process.beat.outage)
        if process.healthy:  # The rest must still be reported while the database is away.
            connected = Presence.objects.connected().people()
            yield _gauge("site_players", "Players with a socket.", connected)
            yield _gauge("site_games", "Live games.", Table.objects.exclude(game=None).count())
            yield _gauge(
                "site_tables", "Waiting tables.", Table.objects.seen().filter(game=None).count()
            )


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"chessdada_{name}", meaning, value)


def _counter(name: str, meaning: str, value: float) -> Metric:
    return CounterMetricFamily(f"chessdada_{name}", meaning, value)
