"""What an organiser does on the site's pages, and the people whom they look after."""

import re
from contextlib import contextmanager
from html import unescape
from html.parser import HTMLParser

from django.contrib.auth.models import Group

from chessdada.players.groups import groups
from chessdada.players.models import Club, Player
from tests.harness.clients import PASSWORD, submit


class _Fields(HTMLParser):
    """Collects what a browser would send from a page's forms, if nothing were changed."""

    def __init__(self, page):
        super().__init__()
        self.fields, self._menu = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self._menu = given["name"]
        elif tag == "option" and "selected" in given:
            self.fields.setdefault(self._menu, []).append(given["value"])
        elif tag == "input" and "name" in given:
            is_a_box = given.get("type") in ("radio", "checkbox")
            if "checked" in given or not is_a_box:
                value = given.get("value", "on" if is_a_box else "")
                self.fields.setdefault(given["name"], []).append(value)


def send(browser, shown, **changes):
    """Send the form of a page that was `shown`, with some fields changed."""
    fields = _Fields(shown.text).fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    changes = {name.replace("__", "-"): value for name, value in changes.items()}
    if "leave_out" in changes:  # A button adds its lines to those that the form carries.
        changes["leave_out"] = [*fields.get("leave_out", []), changes["leave_out"]]
    return browser.post(shown.url, data=fields | changes, follow_redirects=True)


def confirm(browser, preview, **changes):
    return send(browser, preview, confirm="", **changes)


def upload(browser, page, saved, **fields):
    browser.get(page)
    fields["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
    content = saved if isinstance(saved, bytes) else saved.encode()
    return browser.post(page, data=fields, files={"file": ("list", content)})


def words(response):
    """A page's text, without its markup."""
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.text)).split())


def passwords_on(page):
    texts = re.findall("<samp>(.+?)</samp>", page)
    return dict(zip(texts[::2], texts[1::2], strict=True))


def enrol(name, full_name="", *in_groups, imported=True):
    player = Player.objects.create_user(name, PASSWORD, full_name=full_name)
    for group in in_groups:
        groups.add_members(group_called(group), [player.id], imported=imported)
    return player


def group_called(name):
    return groups.by_name().get(groups.key_of(name)) or groups.create(name)


def organiser(name, group=None):
    """Make the organiser of a group, or else of the whole site."""
    player = enrol(name)
    if group:
        group_called(group).organisers.add(player)
    else:
        player.groups.add(Group.objects.get(name="Organisers"))
    return player


@contextmanager
def signed_in(site, player):
    with site.browser() as browser:
        submit(browser, "/sign-in", name=player.username, password=PASSWORD)
        yield browser


def set_club(**settings):
    club = Club.current()
    vars(club).update(settings)
    club.save()
