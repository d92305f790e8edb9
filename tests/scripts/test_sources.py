"""Neither the minifier nor xgettext parses JavaScript in full, so their results are checked."""

import json
import re
import subprocess

import polib

from chessdada.ops import assets, catalogues
from tests.scripts.test_under_node import HERE, NODE

STRING = r'\s*("(?:[^"\\]|\\.)*")'
CALL = re.compile(rf"\bn?gettext\({STRING}|\bpgettext\({STRING},{STRING}")


def our_scripts():
    return {
        name: file
        for name, file in assets.sources().items()
        if name.endswith(".js") and not name.startswith(("vendor/", "admin/", "ninja/"))
    }


def test_minifying_changes_no_scripts_meaning():
    texts = {
        name: [file.read_text("utf-8"), assets.minified(name, file).decode()]
        for name, file in our_scripts().items()
    }
    texts["a damaged script"] = ["f(`a b`)", "f(`ab`)"]
    run = subprocess.run(
        [NODE, HERE / "same-program.js"], input=json.dumps(texts), capture_output=True, text=True
    )
    assert (run.stdout, run.stderr) == ("a damaged script\n", "")


def test_every_marked_message_is_in_the_catalogue():
    marked = {
        (json.loads(context or "null"), json.loads(plain or message))
        for file in our_scripts().values()
        for plain, context, message in CALL.findall(file.read_text("utf-8"))
    }
    catalogue = polib.pofile(str(catalogues.LOCALE / "de" / "LC_MESSAGES" / "djangojs.po"))
    assert marked == {(entry.msgctxt, entry.msgid) for entry in catalogue}
