"""What `install` looks at before it changes anything, and what it then says."""

import shutil
import socket
from dataclasses import replace

import pytest
from django.core.management import CommandError

from chessdada.ops.install import host_name, ports
from chessdada.ops.install.machine import Machine
from tests.harness.served import ROOT
from tests.harness.services import do_without
from tests.install.server import ADDRESS, NAME


def refusal(server, *arguments):
    before = server.files()
    with pytest.raises(CommandError) as refused:
        server.install(*arguments)
    assert (server.files(), server.commands) == (before, [])
    return str(refused.value)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" HTTPS://Chess.Example.org/ ", NAME),
        ("chess.example.org.", NAME),
        ("schach.großmünster.example", "schach.xn--gromnster-i1a43a.example"),
    ],
)
def test_a_name_is_taken_as_people_paste_it(typed, name):
    assert host_name.cleaned(typed) == name


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "chess",
            ADDRESS,
            "::1",
            "a.org:8443",
            "a.org/chess",
            "*.a.org",
            "a..org",
            "-a.org",
            "a.local",
        ),
        *(
            "a.org b.org",
            "a.org\nb.org",
            "a.org {",
            "{$HOME}.org",
            "$(id).org",
            "%h.org",
        ),
        "a" * 64 + ".org",
    ],
)
def test_what_is_not_a_public_name_reaches_no_file_or_command(server, typed):
    assert "such as chess.example.org" in refusal(server, "--", typed)


def test_a_first_install_needs_a_name_root_and_systemd(server):
    assert "Give the site's name" in refusal(server)
    server.as_root = False
    assert "with `sudo` in front" in refusal(server, NAME)
    (server.root / "run/systemd/system").rmdir()
    assert "needs a Debian or Ubuntu server" in refusal(server, NAME)


def test_every_problem_is_told_at_once(server):
    server.ports = {80: "apache2", 443: "nginx"}
    said = refusal(server, "chess.exmaple.org")
    assert "The name chess.exmaple.org was not found" in said
    assert f"an A record with {ADDRESS}" in said
    assert "Port 80 is in use by apache2" in said
    assert "Port 443 is in use by nginx" in said


def test_a_caddy_that_is_not_the_service_is_in_the_way(server):
    server.ports = {443: "caddy"}
    assert "Port 443 is in use by caddy" in refusal(server, NAME)


@pytest.mark.parametrize("stray", ["198.51.100.9", "2001:db8::9"])
def test_a_record_that_points_elsewhere_is_named_and_can_be_overruled(server, stray):
    server.names[NAME].append(stray)
    assert f"points at {stray}, which is not this server" in refusal(server, NAME)
    assert "is running at" in server.install(NAME, "--skip-name-check")


@pytest.mark.parametrize(
    ("own", "found"), [("10.0.0.4", ADDRESS), (ADDRESS, "127.0.1.1")], ids=["router", "own name"]
)
def test_a_name_that_cannot_be_judged_from_inside_is_let_through(server, own, found):
    server.addresses, server.names[NAME] = [own], [found]
    assert host_name.problems(server, NAME) == []


def test_a_name_that_is_in_service_does_not_hold_up_an_upgrade(server):
    server.addresses = ["198.51.100.9"]
    server.install(NAME, "--skip-name-check")
    assert "is running at" in server.install()


def test_a_program_that_the_service_cannot_run_is_refused_with_the_way_out(server):
    installed = server.program
    server.program = replace(installed, package=ROOT / "chessdada")
    assert "is not installed" in refusal(server, NAME)
    (server.root / "home/ada").mkdir(parents=True)
    own_python = installed.base_python.rename(server.root / "home/ada/python")
    server.program = replace(installed, base_python=own_python)
    said = refusal(server, NAME)
    assert f"cannot use this program's Python, which is {own_python}" in said
    assert "/opt/chessdada/bin/pip install ." in said


def test_a_program_is_never_copied_over_itself(server):
    server.program = server.environment_at(server.program_copy)
    server.program_copy.chmod(0o700)
    assert "where its copy would go" in refusal(server, NAME)


def test_a_data_folder_must_have_a_full_path(server):
    server.environment_file.write_text("CHESSDADA_DATA_DIR=~/chess\n")
    assert "must be a full path" in refusal(server, NAME)


def test_the_real_listing_of_ports_names_their_programs(tmp_path):
    if not shutil.which("ss"):
        do_without("iproute2 is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        [program] = ports.listeners(Machine(tmp_path))[listener.getsockname()[1]]
    assert program.startswith("py")
