"""Which apps and middleware make up the site, and its language and time."""

from config.settings.accounts import ACCOUNTS_APPS, ACCOUNTS_MIDDLEWARE
from config.settings.api import API_APPS, API_MIDDLEWARE

DEBUG = False
ROOT_URLCONF = "config.urls"

# Our apps come first, so that their templates and commands override others. Duplicates are removed, so each
# settings module can list every app that it needs.
INSTALLED_APPS = list(
    dict.fromkeys(
        [
            "config",
            "games",
            *ACCOUNTS_APPS,
            *API_APPS,
            "django.contrib.admin.apps.SimpleAdminConfig",
            "django.contrib.auth",
            "django.contrib.contenttypes",
            "django.contrib.sessions",
            "django.contrib.messages",
            "django.contrib.humanize",
            "django.contrib.staticfiles",
            "django_htmx",
            "template_partials",
            "csp",
        ]
    )
)

MIDDLEWARE = [
    "games.web.metrics.middleware",
    "django.middleware.security.SecurityMiddleware",
    *API_MIDDLEWARE,
    "games.web.forms.repeats.middleware",
    "csp.middleware.CSPMiddleware",
    "games.web.push.subscription.middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "games.web.forms.old_tabs.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    *ACCOUNTS_MIDDLEWARE,
    "games.web.people.guest_gate.guest_gate",
    "games.web.common.refusals.RefusalMiddleware",
]
CSRF_FAILURE_VIEW = "games.web.forms.old_tabs.csrf_failure"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_TZ = True
