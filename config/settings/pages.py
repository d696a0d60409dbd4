"""Templates and static files."""

from pathlib import Path

from config.settings.kingpost import KINGPOST_DATA_DIR

_package = Path(__file__).resolve().parent.parent
# The wheel carries the templates inside this package. A checkout has them beside it.
_templates = _package / "templates" if (_package / "templates").is_dir() else _package.parent / "templates"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_templates],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = KINGPOST_DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.http.static.Storage"},
}
