"""The time zone, and what all account and error pages share."""

import re
from datetime import UTC, datetime

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone

from accounts import tokens
from accounts.models import Token, User

SETTINGS = [
    "settings/",
    "settings/tokens/",
    "settings/apps/",
    "settings/bots/",
    "email/",
    "password/change/",
    "2fa/",
]
INLINE = re.compile(r"<style|\sstyle=|<script(?![^>]*\ssrc=)")


def test_times_are_shown_in_the_chosen_zone(owner_client, owner):
    tokens.issue(owner, "phone")
    Token.objects.update(last_used_at=datetime(2030, 1, 1, 20, tzinfo=UTC))
    owner_client.post("/accounts/settings/", {"time_zone": "Asia/Tokyo"})
    assert "2 Jan 2030, 05:00" in owner_client.get("/accounts/settings/tokens/").text
    assert timezone.get_current_timezone_name() == "UTC"


@pytest.mark.parametrize("zone", ["", "Mars/Base", "UTC\0", "Europe"])
def test_unknown_zone_is_refused(owner_client, zone):
    assert owner_client.post("/accounts/settings/", {"time_zone": zone}).context["form"].errors
    assert User.objects.get().time_zone == "UTC"


def test_zone_that_this_machine_lacks_falls_back_to_utc():
    assert User(time_zone="Mars/Base").zone.key == "UTC"


@pytest.mark.parametrize("page", SETTINGS)
def test_settings_page_needs_a_login_and_marks_its_place(owner_client, page):
    assert Client().get(f"/accounts/{page}").url.startswith("/accounts/login/")
    assert f'href="/accounts/{page}" aria-current="page"' in owner_client.get(f"/accounts/{page}").text


def test_no_page_has_inline_script_or_style(owner_client):
    owner_client.post("/accounts/email/", {"action_add": "", "email": "new@example.org"})
    pages = [owner_client.get(f"/accounts/{page}") for page in [*SETTINGS, "logout/", "reauthenticate/"]]
    pages += [Client().get(f"/accounts/{page}") for page in ("signup/", "login/", "password/reset/")]
    for page in pages:
        assert page.status_code == 200
        assert not INLINE.search(page.text)


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "429", "500"])
def test_error_page_needs_no_request_or_database(name):
    assert f'"error-status">{name[:3]}<' in render_to_string(f"{name}.html")


def test_form_without_its_csrf_token_is_explained(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert response.status_code == 403
    assert "That form has expired" in response.text
