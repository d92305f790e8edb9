"""A series shows a viewer only the tournaments and the names that they may see."""

from chessdada.players.groups import groups
from tests.club.organising import group_called, organiser, set_club, signed_in
from tests.series.seasons import all_play_all, make_series, table


def everything_shown(site, series):
    paths = ("/series/{}", "/series/{}/embed", "/api/v1/series/{}", "/api/v1/series")
    paths += ("/api/v1/series/{}/standings", "/api/v1/series/{}/standings.csv")
    pages = (site.page(path.format(series)).text for path in paths)
    return [text[text.find("<main") + 1 :].partition("</main>")[0] for text in pages]


def test_a_hidden_tournament_changes_nothing_that_a_visitor_is_shown(site, arbiter):
    hidden = all_play_all("Secret", "Ben", "Ann", group="5b")
    public = all_play_all("Open", "Ann", "Cat")
    series = make_series(arbiter, public, best=1)
    before = everything_shown(site, series)
    body = {"name": "Season", "tournaments": [hidden, public], "best": 1}
    arbiter.call("PUT", f"/series/{series}", json=body).raise_for_status()
    assert everything_shown(site, series) == before
    assert table(site.sign_in("Ann"), series) == [(1, "Ann", 1), (1, "Ben", 1), (3, "Cat", 0)]
    groups.delete(group_called("5B"))
    assert everything_shown(site, series) == before


def test_the_frame_shows_an_organiser_only_what_a_visitor_sees(site, arbiter):
    hidden = all_play_all("Secret", "Ben", "Ann", group="5b")
    series = make_series(arbiter, hidden, all_play_all("Open", "Ann", "Cat"))
    with signed_in(site, organiser("Head")) as browser:
        page, frame = (browser.get(f"/series/{series}{path}") for path in ("", "/embed"))
        for secret in ("Secret", "Quill", "/players/Ben"):
            assert (secret in page.text, secret in frame.text) == (True, False)
        assert "X-Frame-Options" in page.headers
        assert "X-Frame-Options" not in frame.headers
        assert "frame-ancestors *" in frame.headers["Content-Security-Policy"]
        assert browser.get(f"/series/{make_series(arbiter, hidden)}/embed").status_code == 404
        set_club(members_only=True)
        assert browser.get(f"/series/{series}/embed").status_code == 403


def test_a_teacher_makes_and_changes_a_series_of_only_their_own_tournaments(site, arbiter):
    theirs = all_play_all("Class cup", "Ben", "Ann", group="5b")
    public = all_play_all("Open", "Ann", "Cat")
    teacher = site.sign_in(organiser("Teacher", "5B").username)
    other = site.sign_in(organiser("Other", "6C").username)

    def status(caller, method, path, *tournaments):
        body = {"name": "Changed", "tournaments": tournaments}
        return caller.call(method, f"/series{path}", json=body).status_code

    own, empty = make_series(teacher, theirs), make_series(teacher)
    assert status(teacher, "PUT", f"/{own}", theirs) == status(teacher, "PUT", f"/{empty}") == 200
    assert status(teacher, "POST", "", theirs, public) == 403
    assert status(teacher, "PUT", f"/{make_series(arbiter, theirs, public)}", theirs) == 403
    assert status(other, "POST", "", theirs) == status(other, "POST", "", "absent") == 404
    assert status(other, "DELETE", f"/{own}") == status(other, "DELETE", f"/{empty}") == 404
    assert status(site.sign_in("Ann"), "DELETE", f"/{own}") == 403
