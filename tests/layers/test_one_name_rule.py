"""Only `shown_names` chooses between a full name and a handle, or puts the two together."""

import re

import pytest

from tests.harness.served import PACKAGES, ROOT

HANDLE = r"[\w.]*\b(username|name|handle)\b"
WAYS_TO_COMPOSE_A_NAME = re.compile(
    rf"full_name(\([^()]*\))?( or |\|default:){HANDLE}"
    rf"|full_name *\}}+(</bdi>)? \((<bdi>)?\{{+ *{HANDLE}"
    r"|\}(\{% if [\w.]+ %\})? \((<bdi>)?\{+ *[\w.]*full_name"
)


def test_only_one_module_composes_a_name():
    found = {
        file.relative_to(ROOT).as_posix()
        for package in PACKAGES
        for pattern in ("*.py", "*.html", "*.txt")
        for file in (ROOT / package).rglob(pattern)
        if WAYS_TO_COMPOSE_A_NAME.search(file.read_text(encoding="utf-8"))
    }
    assert found == {"chessdada/players/names/shown_names.py"}


@pytest.mark.parametrize(
    "source",
    [
        "player.full_name or player.username",
        "full_name(each, viewer) or each.username",
        'f"{self.full_name} ({self.name})"',
        "{{ slip.full_name|default:slip.name }}",
        "{{ player }}{% if player.full_name %} (<bdi>{{ player.full_name }}</bdi>){% endif %}",
    ],
)
def test_each_way_to_compose_a_name_is_found(source):
    assert WAYS_TO_COMPOSE_A_NAME.search(source)
