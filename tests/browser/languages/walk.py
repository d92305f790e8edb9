"""Walks the demo's club, and stops at one page of each kind."""

import re
from urllib.parse import parse_qs, urlsplit

from django.urls import Resolver404, URLResolver, get_resolver, resolve

from chessdada.ops.demo import daily, season
from chessdada.players.models import Player
from games.models import Game
from lobby.series.models import Series
from lobby.tournaments.models import Tournament
from ratings import audit
from tests.harness.clients import PASSWORD
from tests.practice.shipped import stock_shipped_puzzles

LINKS = "[...document.querySelectorAll('a[href]:not([download])')].map((link) => link.href)"
# A query with one of these names shows another page, and one with any other shows the same again.
TELLING = {"view", "of", "tiebreak", "played", "copy"}
ROSTER = """Pupils of the year
Name\tClass\tRating\tHouse
Łucja Wójcik\t5B\t1450\tOak
Łucja Wójcik\t6C\t\tAsh
Ömer Aydın\t6C\t900\tElm"""
RESULTS = """date,white,black,result,event
04/03/2025,Ömer Aydın,Wójcik,1-0,Oak
04/03/2025,Ömer Aydın,bye,1-0,Oak
04/03/2025,Ömer Aydın,admin,=,Oak"""
# These have no text of their own: they redirect, answer a form, or give a file.
NO_PAGES = {
    *("become-guest", "choose-emails", "daily-offer", "next-daily", "dismiss-notifications"),
    *("favicon", "logo", "manifest", "metrics", "arrival", "service-worker", "leaderboard"),
    *("own-data", "group-csv", "rating-list-csv", "tournament-calendar", "waiting-lines"),
    *("site-ladder", "group-ladder"),
}
# These are parts of other pages, or need a link that was sent to someone.
REACHED_OTHERWISE = {
    *("recent-results", "daily-waiting", "current-tournaments", "tournament-beside-game"),
    *("complete-name", "first-admin", "confirm-email", "stop-emails"),
}


def fill_the_club():
    season.play(games=20)
    stock_shipped_puzzles()
    audit.run()
    daily.start(Player.objects.create_superuser("admin", PASSWORD))


def names_of_pages():
    """The names of the site's own pages, without the admin's and the buttons of tournaments."""

    def names(patterns):
        for each in patterns:
            if not isinstance(each, URLResolver):
                is_a_button = "buttons" in each.callback.__module__
                yield None if is_a_button else each.name
            elif not each.namespace:
                yield from names(each.url_patterns)

    return set(names(get_resolver().url_patterns)) - {None, *NO_PAGES, *REACHED_OTHERWISE}


class Walk:
    """Yields a name for each page, while `page` shows it."""

    def __init__(self, site, window):
        self.site, self.window, self.page = site, window, window.page
        self.kinds = set()

    @property
    def names(self):
        return {name for name, *_ in self.kinds}

    def __iter__(self):
        yield from self._follow_links(
            *("/sign-in", "/register", "/password/forgot", "/password/sent", "/password/saved"),
            *("/password/reset/MQ/spent", "/tables/gone", "/nothing"),
            follow=False,
        )
        self.page.goto(f"{self.site.url}/sign-in")
        self.page.fill("[name=name]", "admin")
        self.page.fill("[name=password]", PASSWORD)
        self._send("main .primary")
        yield from self._imports()
        yield from self._follow_links("/", *self._unlinked())
        self.window.errors[:] = [each for each in self.window.errors if "status of 40" not in each]

    def _unlinked(self):
        admin = self.site.sign_in("admin")
        terms = {"name": "Oak", "system": "swiss", "play": "board", "rounds": 3, "rated": True}
        planned, running = (admin.call("POST", "/tournaments", json=terms).json() for _ in "12")
        for player in Player.objects.filter(guest=False, is_active=True)[:5]:
            path = f"/tournaments/{running['id']}"
            admin.call("POST", f"{path}/entries", json={"name": player.username})
        admin.call("POST", f"{path}/start").raise_for_status()
        table = admin.tab().ask("table.open", room="main", initial=600, increment=0)["table"]
        yield from (f"/tables/{table}", "/rating-list/embed", f"{path}/by-hand")
        yield from (f"{path}/who-is-here", f"/tournaments/{planned['id']}/edit")
        yield from (each.get_absolute_url() for each in Tournament.objects.all())
        yield from (f"/series/{id}/embed" for id in Series.objects.values_list("id", flat=True))
        yield "/series"
        unnamed = Game.objects.filter(event="").exclude(result="")  # The site names their events.
        yield from (f"/analysis?game={id}" for id in unnamed.values_list("id", flat=True))

    def _imports(self):
        for path, rows in {"/roster": ROSTER, "/results/new": RESULTS}.items():
            self.page.goto(self.site.url + path)
            self.page.fill("[name=pasted]", rows)
            self._send("form:has([name=pasted]) button")
            yield f"{path.split('/')[1]}-preview"
            if path == "/roster":
                self._send("[name=confirm]")
                yield "slips-made"

    def _send(self, button):
        with self.page.expect_navigation():
            self.page.click(button)

    def _follow_links(self, *paths, follow=True):
        waiting = [self.site.url + path for path in paths]
        for url in waiting:
            if url.startswith(self.site.url) and (kind := _kind(url)) not in self.kinds:
                self.kinds.add(kind)
                if kind[0] not in NO_PAGES and not re.search(r"/api/|\.csv\b|\.pgn\b", url):
                    self.page.goto(url)
                    yield "-".join(kind).replace(":", "-")
                    waiting += self.page.evaluate(LINKS) if follow else []


def _kind(url):
    """A page's name, and whatever makes it look unlike others of that name."""
    parts = urlsplit(url)
    query = parse_qs(parts.query)
    try:
        match = resolve(parts.path)
    except Resolver404:
        return ("not-found",)
    traits = [*sorted(TELLING & set(query)), *query.get("view", [])]
    if match.view_name == "tournament":
        traits += Tournament.objects.values_list("system", "status").get(id=match.kwargs["id"])
    elif match.view_name == "game":
        if (game := Game.objects.filter(id=match.kwargs["id"]).first()) is None:
            return ("not-found",)  # A table has a hidden link to the game that it will have.
        traits += [game.kind, "ended" if game.ended_at else "going"]
    elif match.view_name == "analysis" and "game" in query:
        traits += (
            Game.objects.filter(id=query["game"][0]).values_list("kind", "rated").first() or ()
        )
    elif match.view_name == "table":
        traits += ["gone"] * (match.kwargs["id"] == "gone")
    return (match.view_name, *map(str, traits))
