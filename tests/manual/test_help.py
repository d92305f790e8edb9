"""The Help pages, which show the manual's guides on the site."""

import re
import subprocess
import sys
from html import unescape
from zipfile import ZipFile

import pytest

from chessdada.site.help import rendering, source
from tests.club.organising import set_club
from tests.harness.served import ROOT

START = "# Title\n\nThe first\nsentence. The second.\n\n"


def content_of(answer):
    assert answer.status_code == 200, answer.url
    return re.search(r'<div [^>]*lang="en">(.+)</main>', answer.text, re.S)[1]


def test_every_guide_and_reference_page_is_listed():
    files = source.FOLDER.glob("*/*.md")
    assert {f"{file.parent.name}/{file.stem}" for file in files} == source.NAMES


def test_a_stranger_on_a_closed_site_reaches_every_page_and_image_with_no_dead_link(site):
    set_club(members_only=True)
    assert 'href="/help">Help<' in site.http.get(f"{site.url}/sign-in").text
    pages, links, images = {}, {"/help"}, set()
    while paths := {link.partition("#")[0] for link in links} - set(pages):
        for path in paths:
            pages[path] = content_of(site.http.get(site.url + path))
            shown = set(re.findall(r'src="(.+?)"', pages[path]))
            images |= shown
            for link in set(re.findall(r'href="(?!https:)(.+?)"', pages[path])) - shown:
                links.add(path + link if link.startswith("#") else link)

    assert set(pages) == {"/help", *(f"/help/{name}" for name in source.NAMES)}
    for path, _, anchor in (link.partition("#") for link in links):
        assert not anchor or f'id="{anchor}"' in pages[path], (path, anchor)
    assert {image.rpartition("/")[2] for image in images} == {
        file.name for file in source.IMAGES.iterdir()
    }
    for image in images:
        assert site.http.get(site.url + image).headers["content-type"] == "image/webp"


@pytest.mark.parametrize(
    "name", ["deploy", "players", "players/playing.md", "players/..%2Fdeploy", "..%2FREADME"]
)
def test_only_the_listed_pages_are_served(site, name):
    assert site.http.get(f"{site.url}/help/{name}").status_code == 404


def test_a_page_has_its_title_summary_and_headings():
    page = rendering.render("players/playing", f"{START}## A group's `table`\n\n### Smaller")
    assert (page.title, page.summary) == ("Title", "The first sentence.")
    assert page.headings == [rendering.Heading("A group's table", "a-groups-table")]
    assert '<h3 id="smaller">' in page.html


@pytest.mark.parametrize(("cell", "labels"), [("short", []), ("long " * 20, ["A", "B", "C"])])
def test_only_a_table_with_long_cells_is_labelled_for_a_phone(cell, labels):
    text = f"{START}| A | B | C |\n|---|---|---|\n| a | | {cell} |"
    html = rendering.render("players/playing", text).html
    assert re.findall(r'<td data-label="(.+?)"', html) == labels


def test_a_link_to_a_page_that_is_not_served_names_its_file():
    text = f"{START}[Back up](../maintenance.md#back-up), then [play](daily.md#offer-a-game)."
    html = rendering.render("players/playing", text).html
    assert re.findall(r'href="(.+?)"', html) == ["/help/players/daily#offer-a-game"]
    assert "Back up (see docs/maintenance.md in" in unescape(re.sub("<.+?>", "", html))


@pytest.mark.long
def test_a_wheel_holds_the_manual_and_reads_it_from_there(tmp_path):
    build = [sys.executable, "-m", "build", "--outdir", tmp_path]  # by way of a source archive
    subprocess.run(build, cwd=ROOT, check=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    script = "from chessdada.site.help import source; print(source.FOLDER)"
    found = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    folder = tmp_path / "chessdada/site/help/docs"
    assert found.strip() == str(folder)
    assert all((folder / f"{name}.md").is_file() for name in source.NAMES)
    assert (folder / "images/game.webp").is_file()
