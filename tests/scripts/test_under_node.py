"""Runs the tests of the browser's pure modules, which are written for Node's own runner."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.served import PACKAGES, ROOT

HERE = Path(__file__).parent
# Where the system has no Node, `make` installs one beside Python.
NODE = shutil.which("node") or Path(sys.executable).with_name("node")


@pytest.mark.parametrize("name", sorted(file.name for file in HERE.glob("*.test.js")))
def test_a_file_of_script_tests_passes(name):
    folders = [str(folder) for each in PACKAGES for folder in (ROOT / each).rglob("static")]
    run = subprocess.run(
        [NODE, "--import", "./setup.js", "--test", name],
        cwd=HERE,
        env=os.environ | {"STATIC_FOLDERS": os.pathsep.join(folders)},
        stdout=subprocess.PIPE,
        text=True,
    )
    assert run.returncode == 0, run.stdout
