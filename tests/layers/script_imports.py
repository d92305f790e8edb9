"""Checks that the browser's scripts import only downwards, as the Python must.

A script is in the layer of the package whose `static` folder holds it, and the layers are those of
the import-linter contract in `pyproject.toml`. Run it as `python -m tests.layers.script_imports`.
"""

import posixpath
import re
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# The libraries are copied here at build time, so they may be absent. Any script may import them.
VENDOR = "vendor/"

STATIC_IMPORT = re.compile(
    r"""^[ \t]*(?:import|(?:import|export)\b[^"';]*?\bfrom)\s*["'](?P<path>[^"']*)["']""",
    re.MULTILINE,
)
DYNAMIC_IMPORT = re.compile(r"""\bimport\s*\(\s*(?:["'`](?P<path>[^"'`$]*)["'`]\s*[,)])?""")


@dataclass(frozen=True)
class Layer:
    package: str
    depth: int  # The top layer has depth 0.
    independent: bool  # Whether the packages at this depth must not import one another.

    def may_import(self, other: "Layer") -> bool:
        if other.depth == self.depth:
            return other == self or not self.independent
        return other.depth > self.depth


def check(root: Path) -> list[str]:
    """Return a message for each import under `root` that points upwards or cannot be checked."""
    config = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    (contract,) = (each for each in config["contracts"] if each["type"] == "layers")
    layers = [
        Layer(package.strip(), depth, independent="|" in line)
        for depth, line in enumerate(contract["layers"])
        for package in re.split("[|:]", line)
    ]
    scripts = dict(_find_scripts(root, config["root_packages"]))
    if not scripts:
        return ["No scripts were found."]

    problems = []
    for url, file in scripts.items():
        layer = _layer_of(file, layers)
        if layer is None:
            problems.append(f"{file.as_posix()}: is in no layer")
            continue
        for line, path in _find_imports((root / file).read_text("utf-8")):
            place = f"{file.as_posix()}:{line}"
            if path is None or not path.startswith("."):
                problems.append(f"{place}: imports something other than a literal, relative path")
                continue
            target = posixpath.normpath(posixpath.join(posixpath.dirname(url), path))
            if target.startswith(VENDOR):
                continue
            if target not in scripts:
                problems.append(f"{place}: imports {target}, which does not exist")
            elif (other := _layer_of(scripts[target], layers)) and not layer.may_import(other):
                problems.append(
                    f"{place}: {layer.package} must not import {target} from {other.package}"
                )
    return problems


def _find_scripts(root: Path, packages: list[str]) -> Iterator[tuple[str, Path]]:
    """Yield each of our own scripts, as its path under the static URL and its path under `root`."""
    for package in packages:
        for file in sorted((root / package).glob("**/static/**/*.js")):
            relative = file.relative_to(root)
            url = relative.as_posix().partition("/static/")[2]
            if not url.startswith(VENDOR):
                yield url, relative


def _layer_of(file: Path, layers: list[Layer]) -> Layer | None:
    return next(
        (each for each in layers if file.is_relative_to(each.package.replace(".", "/"))), None
    )


def _find_imports(source: str) -> Iterator[tuple[int, str | None]]:
    """Yield the line and the path of each import. The path is None if it is computed."""
    for pattern in (STATIC_IMPORT, DYNAMIC_IMPORT):
        for match in pattern.finditer(source):
            yield source.count("\n", 0, match.start()) + 1, match["path"]


if __name__ == "__main__":
    if found := check(Path.cwd()):
        sys.exit("\n".join(found))
