"""The pages that quote the rating code's constants."""

import re
from copy import deepcopy

import pytest


@pytest.mark.parametrize("path", ["/calculators", "/ratings"])
def test_every_constant_that_a_page_prints_exists(site, settings, path):
    templates = deepcopy(settings.TEMPLATES)
    templates[0]["OPTIONS"]["string_if_invalid"] = "MISSING(%s)"
    settings.TEMPLATES = templates
    main = re.search(r"<main.*</main>", site.page(path).text, re.S)[0]
    # The form's includes have optional arguments, which are in lower case.
    assert re.findall(r"MISSING\((\w+\.[A-Z_]+)\)", main) == []


def test_the_ratings_page_says_that_leaving_loses_only_a_live_game(site):
    section = re.search(r'id="leaving".*?</section>', site.page("/ratings").text, re.S)[0]
    live, daily = re.sub(r"<[^>]*>", "", section).split("a daily game")
    assert "walking away from a live game is a loss" in live
    assert "Closing the tab, signing out or losing your connection costs nothing" in daily
    assert "If your days for a move run out, you lose" in daily
