"""The manual's blocks for nginx and systemd."""

import re

from tests.harness.served import ROOT

MANUAL = (ROOT / "docs" / "deploy.md").read_text()


def nginx(directive):
    blocks = "".join(re.findall(r"```nginx\n(.+?)```", MANUAL, re.S))
    return int(re.search(rf"^\s*{directive} (\d+)s?;", blocks, re.M)[1])


def test_one_nginx_worker_holds_a_school_with_two_tabs_each():
    sockets = 1000 * 2
    assert 2 * sockets < nginx("worker_connections") < nginx("worker_rlimit_nofile")
    assert nginx("proxy_read_timeout") > 60  # nginx's default


def test_the_service_pulls_in_what_it_waits_for():
    wants, after = (re.findall(rf"^{key}=(.+)", MANUAL, re.M) for key in ("Wants", "After"))
    assert wants == after != []
