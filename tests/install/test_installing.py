"""What `install` writes and runs, the first time and when it is run again."""

import re
import shutil
import subprocess

import pytest
from django.core.management import CommandError

from chessdada import VERSION
from chessdada.ops.install import environment_file, service
from tests.harness.services import do_without
from tests.install.server import ADDRESS, NAME, WELCOME_PAGE, Server

OTHER_SITES = "{\n\temail ada@example.org\n}\n\nwww.example.org {\n\trespond hello\n}"


def need(program):
    if not shutil.which(program):
        do_without(f"{program} is not installed.")


def test_a_fresh_server_gets_packages_a_user_a_service_and_a_site_in_caddy(server):
    said = server.install(NAME)
    in_order = (
        "apt-get .* install caddy stockfish",
        "useradd --system .* chessdada",
        f"install --directory --owner chessdada .* 700 {server.data}",
        "systemctl daemon-reload",
        "setpriv --reuid chessdada .* migrate",
        "systemctl enable --now chessdada",
        "systemctl reload-or-restart caddy",
        "setpriv --reuid chessdada .* admin_link",
    )
    assert re.search("(?s:.*)".join(in_order), "\n".join(server.commands))
    assert environment_file.variables(server.environment_file.read_text()) == {
        "CHESSDADA_URL": f"https://{NAME}",
        "CHESSDADA_DATA_DIR": str(server.data),
    }
    assert server.environment_file.stat().st_mode & 0o777 == 0o600
    assert server.caddyfile.read_text().startswith(WELCOME_PAGE)
    assert service.python(server) == server.program.python
    assert said.endswith(f"ChessDada {VERSION} is running at https://{NAME}\n")


def test_systemd_finds_no_fault_in_the_unit(server):
    need("systemd-analyze")
    server.environment_file.write_text(f"CHESSDADA_BACKUP_DIR='{server.root}/100% \"safe\" disk'\n")
    server.install(NAME)
    verified = subprocess.run(["systemd-analyze", "verify", server.unit], capture_output=True)
    assert (verified.returncode, b"chessdada" in verified.stderr) == (0, False), verified.stderr
    assert f'"-{server.root}/100%% \\"safe\\" disk"' in server.unit.read_text()


def test_a_dry_run_changes_nothing_and_tells_all_that_the_real_run_does(server):
    server.environment_file.write_text("CHESSDADA_METRICS_TOKEN=hush\n")
    before = server.files()
    told = server.install(NAME, "--dry-run")
    assert (server.files(), server.commands) == (before, [])
    assert "hush" not in told

    done = server.install(NAME).splitlines()[:-1]
    assert [line for line in told.splitlines()[:-1] if not line.startswith(" ")] == done
    assert [line[4:] for line in done if line.startswith("Run ")] == server.commands
    for file in (server.unit, server.caddy_site, server.launcher):
        assert all(f"+ {line}" in told for line in file.read_text().splitlines() if line)


def test_running_it_again_restarts_the_site_and_leaves_every_file_as_it_was(server):
    server.install(NAME)
    server.ports[8000] = "python"
    before, server.commands = server.files(), []
    server.install()
    assert server.files() == before
    assert server.commands[0] == "systemctl stop chessdada"
    assert "chessdada" in server.running


def test_another_name_replaces_the_old_one_and_keeps_the_operators_lines(server):
    server.install(NAME)
    own = b'# Caf\xe9\r\nCHESSDADA_EMAIL_URL="smtp://a:p#$s@mail.example.org"\n#CHESSDADA_URL=old'
    server.environment_file.write_bytes(before := server.environment_file.read_bytes() + own)
    server.names["play.example.org"] = [ADDRESS]
    assert f"moves from {NAME} to play.example.org" in server.install("play.example.org")
    assert server.environment_file.read_bytes() == before.replace(b"//chess.", b"//play.")
    assert NAME not in server.caddy_site.read_text()


def test_the_site_takes_the_first_free_port_and_moves_only_if_it_has_lost_it(server):
    server.ports = {8000: "gunicorn", 8001: "node"}
    server.install(NAME)
    server.ports = {}
    server.install()
    assert service.port(server) == 8002
    assert "reverse_proxy 127.0.0.1:8002" in server.caddy_site.read_text()
    server.stop("chessdada")
    server.ports = {8002: "node"}
    server.install()
    assert service.port(server) == 8000


def test_caddys_other_sites_stay_as_they_are(server):
    server.with_caddy(OTHER_SITES)
    server.install(NAME)
    server.install(NAME)
    assert server.caddyfile.read_text() == f"{OTHER_SITES}\nimport chessdada/site.caddy\n"
    assert not [each for each in server.commands if re.match("apt-get.* caddy", each)]


@pytest.mark.parametrize(
    "caddyfile", [f"{NAME} {{\n\trespond taken\n}}\n", "www.example.org\nrespond no-braces\n"]
)
def test_a_site_that_caddy_does_not_accept_is_taken_out_again(server, caddyfile):
    need("caddy")
    server.with_caddy(caddyfile)
    with pytest.raises(CommandError, match=r"put back as they were.*Caddy said: \S"):
        server.install(NAME)
    assert server.caddyfile.read_text() == caddyfile
    assert not any(each.exists() for each in (server.caddy_site, server.environment_file))


def test_a_refused_new_name_leaves_the_site_running_under_its_old_one(server):
    need("caddy")
    server.with_caddy(OTHER_SITES)
    server.install(NAME)
    before = server.files()
    with pytest.raises(CommandError, match=r"already have a site called www\.example\.org"):
        server.install("www.example.org", "--skip-name-check")
    assert (server.files(), server.running) == (before, {"caddy", "chessdada"})


def test_a_service_that_was_set_up_by_hand_is_taken_over_with_its_data(server):
    (data := server.root / "srv/chess").mkdir(parents=True)
    server.environment_file.write_text(f"CHESSDADA_DATA_DIR={data}")
    server.unit.write_text(by_hand := "[Service]\nExecStart=/opt/chessdada/bin/chessdada serve\n")
    server.install(NAME)
    assert server.unit.with_suffix(".service.before-install").read_text() == by_hand
    assert f'ReadWritePaths="-{data}"' in server.unit.read_text()
    assert not server.data.exists()


def test_a_firewall_is_opened_only_if_it_is_on(server):
    (server.root / "usr/sbin").mkdir()
    (server.root / "usr/sbin/ufw").touch()
    assert "ufw" not in server.install(NAME).replace(str(server.root), "")
    server.firewall = "active"
    assert "Run ufw allow 80/tcp\nRun ufw allow 443/tcp" in server.install(NAME)


@pytest.mark.parametrize("failing", ["update", "useradd", "migrate", "reload-or-restart"])
def test_an_install_that_failed_is_finished_by_running_it_again(server, failing):
    server.failing = failing
    with pytest.raises(CommandError, match="run the same command again"):
        server.install(NAME)
    assert failing in server.commands[-1]
    server.failing = None
    assert "is running at" in server.install(NAME)


def test_a_certificate_that_does_not_come_is_explained(server):
    server.addresses, server.names[NAME] = ["10.0.0.4"], ["198.51.100.9"]
    with pytest.raises(CommandError, match=r"has no certificate.*lets in ports 80 and 443"):
        server.install(NAME)


@pytest.mark.parametrize("place", ["home/ada/.local/pipx/venvs/chessdada", "opt/my chess", "srv/x"])
def test_a_program_out_of_the_services_reach_is_copied_each_time(tmp_path, place):
    server = Server.fresh(tmp_path, place)
    (tmp_path / "srv").mkdir(exist_ok=True)
    (tmp_path / "srv").chmod(0o700)
    (dropped := server.program.site_packages / "dropped.py").touch(0o600)
    server.install(NAME)
    [copy] = server.program_copy.rglob("dropped.py")
    assert copy.stat().st_mode & 0o777 == 0o644
    assert service.python(server) == server.program_copy / "bin/python"

    dropped.unlink()
    server.install()
    assert not copy.exists()
    shutil.rmtree(tmp_path / place)
    assert VERSION in subprocess.check_output([server.launcher, "--version"], text=True)


def test_the_command_on_the_path_takes_a_new_version_from_the_original(tmp_path):
    server = Server.fresh(tmp_path, "home/ada/venv")
    server.install(NAME)
    (server.program.package / "__init__.py").touch()
    (server.program.package / "__main__.py").write_text("print('the new version')")
    said = subprocess.check_output([server.launcher, "install", "--help"], text=True)
    assert said == "the new version\n"


def test_a_command_that_pip_put_on_the_path_is_left_alone(server):
    server.launcher.parent.mkdir(parents=True)
    server.launcher.write_text("pip's")
    server.install(NAME)
    assert server.launcher.read_text() == "pip's"


def test_the_environment_file_is_read_as_systemd_reads_it():
    text = (
        "# A=0\n; B=0\n A = one # two \r\nB='it\\s\nC=0'\n"
        'D="\\"a\\" \\$b \\c"\nE=a\\\nb\\\\c\nF=first\nF=\nno assignment\n'
    )
    assert environment_file.variables(text) == {
        "A": "one # two",
        "B": "it\\s\nC=0",
        "D": '"a" $b \\c',
        "E": "ab\\c",
        "F": "",
    }
