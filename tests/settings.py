"""Settings for tests that run inside pytest's process. The developer's environment plays no part."""

import atexit
import os
import shutil
import tempfile

from tests.harness.environment import is_site_variable

for _name in list(filter(is_site_variable, os.environ)):
    del os.environ[_name]
os.environ["KINGPOST_DATA_DIR"] = tempfile.mkdtemp(prefix="kingpost-tests-")
atexit.register(shutil.rmtree, os.environ["KINGPOST_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402

# A file, not memory, so that threads in a test lock each other out as they do on a real site.
DATABASES["default"]["TEST"] = {"NAME": str(KINGPOST_DATA_DIR / "test.sqlite3")}
# Reversing shows up whatever counts on the order of an unordered query, which PostgreSQL does not keep.
DATABASES["default"]["OPTIONS"]["init_command"] = (
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF; PRAGMA reverse_unordered_selects=ON"
)

CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
CELERY_BROKER_URL = "memory://"
CELERY_BROKER_TRANSPORT = None
CELERY_BROKER_TRANSPORT_OPTIONS = {}
