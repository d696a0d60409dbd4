"""Templates and static files."""

from pathlib import Path

from config.settings.kingpost import KINGPOST_DATA_DIR
from rules_engine import registry

_package = Path(__file__).resolve().parent.parent
# The wheel carries the templates inside this package. A checkout has them beside it.
_templates = _package / "templates" if (_package / "templates").is_dir() else _package.parent / "templates"


def _of_game_packages(name: str) -> list[Path]:
    folders = (package.folder / name for package in registry.installed() if package.folder)
    return [folder for folder in dict.fromkeys(folders) if folder.is_dir()]


TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_templates, *_of_game_packages("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["games.templatetags.cached"],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = _of_game_packages("static")
STATIC_ROOT = KINGPOST_DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.http.static.Storage"},
}
