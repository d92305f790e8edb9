"""The practice pages and the calculators load in the oldest browsers that the site supports."""

import re

from tests.harness.served import ROOT

FOLDERS = ("games/practice/static", "ratings/static/ratings/calculators")


def test_no_script_has_a_lookbehind_which_safari_15_cannot_parse():
    scripts = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.js")]
    assert {"pgn-scanner.js", "typed.js"} <= {path.name for path in scripts}
    assert [path.name for path in scripts if re.search(r"\(\?<[=!]", path.read_text("utf-8"))] == []
