"""Collects the static files into the data folder, under a versioned URL.

The version is in the folder's name, not in each file's, so that modules import one another by
plain relative paths and can still be cached for ever.
"""

import hashlib
import shutil
from functools import cache
from pathlib import Path

import rcssmin
import rjsmin
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.utils.encoding import filepath_to_uri
from filelock import FileLock
from servestatic.compress import Compressor

from chessdada.ops import script_catalogues

MINIFIERS = {".js": rjsmin.jsmin, ".css": rcssmin.cssmin}


class VersionedStorage(StaticFilesStorage):
    """Puts the version into the URL of every static file."""

    def url(self, name: str | None) -> str:
        return _url(self.base_url, version(), name)


@cache
def _url(base: str, folder: str, name: str | None) -> str:
    return f"{base}{folder}/{filepath_to_uri(name)}"


@cache
def sources() -> dict[str, Path]:
    """Return the path of each static file in the apps, by its name."""
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return found


@cache
def version() -> str:
    """Return a digest of the names and contents of all the static files and catalogues."""
    digest = hashlib.sha256()
    for name, file in sorted(sources().items()):
        digest.update(name.encode() + file.read_bytes())
    for name, script in script_catalogues.scripts().items():
        digest.update(name.encode() + script)
    return digest.hexdigest()[:12]


def collect() -> Path:
    """Minify and compress the files unless this version is there, and remove older versions."""
    root = Path(settings.STATIC_ROOT)
    folder = root / version()
    if folder.exists():
        return folder
    root.mkdir(exist_ok=True)
    with FileLock(root / "lock"):
        if folder.exists():  # Another process was first.
            return folder
        for old in root.glob("[.0-9a-f]*"):  # These are older versions, and drafts left by a kill.
            shutil.rmtree(old, ignore_errors=True)
        draft = root / ".draft"
        try:
            _copy_sources(draft)
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder


def minified(name: str, file: Path) -> bytes:
    """Return a file's contents. Our own scripts and styles lose their comments and spare spaces.

    rJSmin would damage a template literal inside another, so ESLint forbids those.
    """
    minify = None if name.startswith("vendor/") else MINIFIERS.get(file.suffix)
    return minify(file.read_bytes()) if minify else file.read_bytes()


def _copy_sources(folder: Path) -> None:
    # Brotli's best level would add seconds to a first start, and every browser takes gzip.
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    contents = {name: minified(name, file) for name, file in sources().items()}
    for name, content in (contents | script_catalogues.scripts()).items():
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
        if compressor.should_compress(name):
            compressor.compress(copy)
