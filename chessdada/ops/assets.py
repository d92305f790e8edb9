"""Collects the static files into the data folder, under a versioned URL.

The version is in the folder's name, not in each file's, so that modules import one another by
plain relative paths and can still be cached for ever.
"""

import hashlib
import shutil
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.utils.encoding import filepath_to_uri
from filelock import FileLock
from servestatic.compress import Compressor


class VersionedStorage(StaticFilesStorage):
    """Puts the version into the URL of every static file."""

    def url(self, name: str | None) -> str:
        return _url(self.base_url, name)


@cache
def _url(base: str, name: str | None) -> str:
    return f"{base}{version()}/{filepath_to_uri(name)}"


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
    """Return a digest of the names and contents of all the static files."""
    digest = hashlib.sha256()
    for name, file in sorted(sources().items()):
        digest.update(name.encode() + file.read_bytes())
    return digest.hexdigest()[:12]


def collect() -> Path:
    """Copy and compress the files unless this version is there, and remove older versions."""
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


def _copy_sources(folder: Path) -> None:
    # Brotli's best level would add seconds to a first start, and every browser takes gzip.
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    for name, file in sources().items():
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
        if compressor.should_compress(name):
            compressor.compress(copy)
