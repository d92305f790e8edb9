"""The manual's recipe, and its blocks for nginx and systemd."""

import re

from tests.harness.served import ROOT

MANUAL = (ROOT / "docs" / "deploy.md").read_text()


def nginx(directive):
    blocks = "".join(re.findall(r"```nginx\n(.+?)```", MANUAL, re.S))
    return int(re.search(rf"^\s*{directive} (\d+)[sm]?;", blocks, re.M)[1])


def test_one_nginx_worker_holds_a_school_with_two_tabs_each():
    sockets = 1000 * 2
    assert 2 * sockets < nginx("worker_connections") < nginx("worker_rlimit_nofile")
    assert nginx("proxy_read_timeout") > 60  # nginx's default


def test_nginx_lets_through_the_largest_body_that_the_site_takes(settings):
    assert nginx("client_max_body_size") * 2**20 >= settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def test_the_manual_opens_with_a_recipe_of_at_most_five_steps():
    recipe = re.split(r"(?m)^##+ ", MANUAL)[1]
    assert "chessdada install chess.example.org" in recipe
    assert 0 < len(re.findall(r"(?m)^\d+\. ", recipe)) <= 5


def test_the_service_pulls_in_what_it_waits_for():
    wants, after = (re.findall(rf"^{key}=(.+)", MANUAL, re.M) for key in ("Wants", "After"))
    assert wants == after != []
