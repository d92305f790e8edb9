"""The check that scripts import only downwards."""

import subprocess
import sys

import pytest

from tests.layers import script_imports

CONTRACT = """
[tool.importlinter]
root_packages = ["club", "games"]

[[tool.importlinter.contracts]]
type = "layers"
layers = ["club.site : club.admin", "games", "club.web | club.files"]
"""
PAGE = "club/site/static/site/page.js"
ADMIN = "club/admin/static/admin/list.js"
BOARD = "games/practice/static/practice/board.js"
DOM = "club/web/static/web/dom.js"
CSV = "club/files/static/files/csv.js"


@pytest.fixture
def check(tmp_path):
    """Checks a small project in which one script has the given source."""

    def check(script, source):
        (tmp_path / "pyproject.toml").write_text(CONTRACT)
        for name in (PAGE, ADMIN, BOARD, DOM, CSV, script):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(source if name == script else "")
        return script_imports.check(tmp_path)

    return check


@pytest.mark.parametrize(
    "statement",
    [
        'import { socket } from "../site/page.js";',
        'import {\n  seat,\n  socket,\n} from "../site/page.js";',
        "import * as page from '../site/page.js';",
        'import "../site/page.js";',
        'import "./../web/../site/page.js";',
        'export { socket } from "../site/page.js";',
        'const load = async () => (await import("../site/page.js")).socket;',
        "import(\n  `../site/page.js`\n);",
    ],
)
def test_an_upward_import_is_reported_with_its_line(check, statement):
    assert check(BOARD, f'import "../web/dom.js";\n\n{statement}') == [
        f"{BOARD}:3: games must not import site/page.js from club.site"
    ]


def test_a_script_may_import_from_below_from_its_own_layer_and_from_a_library(check):
    paths = ["../practice/board.js", "./page.js", "../admin/list.js", "../vendor/chess.js"]
    assert check(PAGE, "\n".join(f'import "{path}";' for path in paths)) == []


def test_independent_packages_may_not_import_each_other(check):
    assert check(DOM, 'import "../files/csv.js";') == [
        f"{DOM}:1: club.web must not import files/csv.js from club.files"
    ]


@pytest.mark.parametrize(
    ("script", "source", "problem"),
    [
        (BOARD, "import(`../${app}/page.js`);", "other than a literal, relative path"),
        (BOARD, 'import("../" + name);', "other than a literal, relative path"),
        (BOARD, 'import "/static/site/page.js";', "other than a literal, relative path"),
        (BOARD, 'import "../site/gone.js";', "site/gone.js, which does not exist"),
        ("club/new/static/new/page.js", "", "is in no layer"),
    ],
)
def test_what_cannot_be_checked_is_reported(check, script, source, problem):
    (message,) = check(script, source)
    assert message.startswith(script)
    assert message.endswith(problem)


def test_a_project_with_no_scripts_does_not_pass(tmp_path):
    (tmp_path / "pyproject.toml").write_text(CONTRACT)
    assert script_imports.check(tmp_path) == ["No scripts were found."]


def test_the_command_fails_on_an_upward_import(check, tmp_path):
    (message,) = check(DOM, 'import "../site/page.js";')
    command = [sys.executable, script_imports.__file__]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (run.returncode, run.stderr.strip()) == (1, message)
