"""The lobby as the club's home: its notice, logo, results and climbers."""

import io
import re

from PIL import Image

from ratings.corrections import Void
from ratings.rankings import climbers
from tests.harness.clients import FOOLS_MATE, SCHOLARS_MATE, submit
from tests.ratings.results import GROUNDS

PAGE = "/organise/notice"


def upload(admin, content):
    admin.get(PAGE)
    data = {"csrfmiddlewaretoken": admin.cookies["csrftoken"]}
    return admin.post(PAGE, data=data, files={"logo": ("logo.png", content)}, follow_redirects=True)


def test_a_notice_stays_text_and_only_an_organiser_posts_it(site, admin):
    submit(admin, PAGE, notice="<b>Tuesday</b>\r\nSee https://example.org/rota")
    shown = site.page("/").text
    assert "&lt;b&gt;Tuesday&lt;/b&gt;<br>" in shown
    assert '<a href="https://example.org/rota"' in shown
    assert site.http.get(site.url + PAGE, headers=site.member("luft").cookie).status_code == 403


def test_a_logo_becomes_every_icon_and_a_file_that_is_no_picture_is_refused(site, admin):
    def icons():
        listed = site.page(re.search('rel="manifest" href="(.*?)"', site.page("/").text)[1]).json()
        return [Image.open(io.BytesIO(site.page(each["src"]).content)) for each in listed["icons"]]

    assert [icon.size for icon in icons()] == [(192, 192), (512, 512)]
    Image.new("RGB", (900, 600), "red").save(photo := io.BytesIO(), "BMP")
    assert "That file is not a whole PNG" in upload(admin, photo.getvalue()).text
    Image.new("RGB", (900, 600), "red").save(photo := io.BytesIO(), "PNG")
    upload(admin, photo.getvalue())
    assert [icon.convert("RGB").getpixel((99, 99)) for icon in icons()] == [(255, 0, 0)] * 2
    submit(admin, PAGE, remove="")
    assert "icon.svg" in site.page("/").text


def test_results_and_climbers_count_games_and_not_corrections(site):
    ann, bob, cy = (site.member(name) for name in ("ann", "bob", "cyd"))
    won = site.match(ann, bob).play(SCHOLARS_MATE)
    voided = site.match(bob, cy).play(FOOLS_MATE)
    site.adjust(bob, 1900)
    Void(voided.id).apply(GROUNDS)
    assert [(player.username, gain) for player, gain in climbers.of_the_week()] == [("ann", 20)]
    shown = site.page("/").text
    assert (won.board.fen() in shown, voided.id in shown) == (True, False)


def test_the_lobby_is_told_of_results_at_once_and_then_at_most_every_five_seconds(site):
    (watcher := site.visitor()).ask("lobby.join")
    site.match(private=True).play(FOOLS_MATE)
    site.wait(10)
    assert watcher.heard("results.changed") == []
    site.match().play(FOOLS_MATE)
    assert watcher.take("results.changed")["within"] == 100
    later = [site.match().play(FOOLS_MATE).id for _ in range(2)]
    site.wait(4)
    assert watcher.heard("results.changed") == []
    site.wait(1)
    assert len(watcher.heard("results.changed")) == 1
    assert all(id in site.page("/recent-results").text for id in later)
    site.wait(10)
    assert watcher.heard("results.changed") == []
