import re

from tests.harness.served import ROOT


def test_every_link_to_a_part_of_a_page_names_an_id_that_a_template_has():
    apps = ("chessdada", "games", "lobby", "ratings")
    kinds = ("*.html", "templatetags/*.py")
    files = (file for app in apps for kind in kinds for file in (ROOT / app).rglob(kind))
    markup = "".join(file.read_text() for file in files)
    linked = set(re.findall(r'<a [^>]*href="[^"]*#([a-z-]+)"', markup))
    assert linked
    assert linked - set(re.findall(r' id="([a-z-]+)"', markup)) == set()
