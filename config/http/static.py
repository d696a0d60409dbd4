"""Static files: hashed and compressed into the data folder when the web server starts."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

from config.data_folder import locked

# Megabytes that libraries ship and no page loads.
_UNUSED = [".*", "*~", "*.map", "redoc", "rest_framework", "select2", "jquery.js", "xregexp.js"]

HASHED_NAME = r"\.[0-9a-f]{12}\.\w+$"


class Storage(CompressedManifestStaticFilesStorage):
    # Django's patterns for stylesheets, without the ones that follow links to source maps.
    patterns = (("*.css", CompressedManifestStaticFilesStorage.patterns[0][1][:2]),)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._urls: dict[tuple[str, bool], str] = {}

    def url(self, name: Any, force: bool = False) -> str:
        """Remembered, because a table's page asks for thirty."""
        if (name, force) not in self._urls:
            self._urls[name, force] = super().url(name, force)
        return self._urls[name, force]

    def save_manifest(self) -> None:
        super().save_manifest()
        self._urls.clear()

    def hashed_name(self, name: str, content: Any = None, filename: str | None = None) -> str:
        """A game package's stylesheet may name a file that it lacks. That must not stop the site."""
        try:
            return super().hashed_name(name, content, filename)
        except ValueError:
            return name

    def stored_name(self, name: str) -> str:
        """Fall back to the unhashed name, so that a missing file is a broken link, not a server error."""
        try:
            return super().stored_name(name)
        except ValueError:
            return name


def collect() -> None:
    """Bring the data folder's copy up to date, unless no source has changed."""
    stamp = settings.KINGPOST_DATA_DIR / ".static.stamp"
    sources = _fingerprint()
    with locked(settings.KINGPOST_DATA_DIR, "static"):
        if settings.STATIC_ROOT.is_dir() and stamp.exists() and stamp.read_text() == sources:
            return
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, clear=True, ignore_patterns=_UNUSED, verbosity=0)
        stamp.write_text(sources)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    files = {
        name: storage.path(name) for finder in finders.get_finders() for name, storage in finder.list(_UNUSED)
    }
    for name, path in sorted(files.items()):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()
