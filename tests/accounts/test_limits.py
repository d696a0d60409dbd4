"""Limits on API calls, sign-ups, and mail to addresses that may be a stranger's."""

import pytest
from django.core.cache import cache
from django.test import Client

from accounts import tokens
from accounts.models import User
from games.api import throttle
from tests.accounts.oauth import me


@pytest.fixture
def limit(settings):
    def change(**limits):
        settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | limits

    return change


@pytest.fixture
def sign_up_from(db, password):
    def post(number, address, source="192.0.2.1"):
        fields = {"username": f"north{number}", "email": address, "password1": password}
        return Client(REMOTE_ADDR=source).post("/accounts/signup/", fields)

    return post


def test_calls_without_a_token_are_limited_and_cost_a_neighbour_nothing(north, settings):
    settings.KINGPOST_API_RATE = "2/min"
    assert [me("wrong").status_code, Client().get("/api/v1/me/").status_code] == [401, 401]
    assert int(me("wrong")["Retry-After"]) > 0
    assert Client(REMOTE_ADDR="192.0.2.1").get("/api/v1/me/").status_code == 401
    assert me(tokens.issue(north, "phone")[1]).status_code == 200


def test_app_shares_the_allowance_of_the_account(owner, granted, settings):
    settings.KINGPOST_API_RATE = "1/min"
    assert me(tokens.issue(owner, "phone")[1]).status_code == 200
    assert me(granted["access_token"]).status_code == 429


def test_counter_that_lost_its_expiry_does_not_lock_an_account_out():
    cache.set("api-rate:1", 10_000, None)
    throttle.count_request(1)
    assert cache.get("api-rate:1") % throttle.COUNT_LIMIT == 1


def test_sign_ups_from_one_address_are_limited(sign_up_from, limit):
    limit(signup="1/m/ip")
    assert [sign_up_from(n, f"{n}@example.org").status_code for n in range(2)] == [302, 429]


def test_one_source_mails_few_strangers_and_the_rest_still_sign_up(sign_up_from, limit, mailoutbox):
    limit(unverified_mail="2/d/ip", unverified_mail_in_all="3/d/key")
    for number, source in enumerate([1, 1, 1, 1, 2, 3]):
        sign_up_from(number, f"{number}@example.org", f"192.0.2.{source}")
    assert [mail.to[0][0] for mail in mailoutbox] == ["0", "1", "4"]
    assert User.objects.count() == 6


def test_one_inbox_cannot_be_flooded_through_its_aliases(sign_up_from, mailoutbox):
    for number in range(11):
        sign_up_from(number, f"stran.ger+{number}@example.org" if number else "stranger@example.org")
    assert len(mailoutbox) == 10


def test_changing_address_again_and_again_runs_out(owner_client, password, limit, mailoutbox):
    limit(manage_email="")
    for number in range(11):
        owner_client.post(
            "/accounts/email/", {"action_add": "", "email": f"{number}@example.org", "password": password}
        )
    assert len([mail for mail in mailoutbox if mail.to != ["owner@example.org"]]) == 10


def test_spent_budget_stops_resets_only_for_unverified_addresses(owner, sign_up_from, limit, mailoutbox):
    limit(unverified_mail_in_all="1/d/key")
    sign_up_from(1, "stranger@example.org")
    for address in ("stranger@example.org", "owner@example.org"):
        Client().post("/accounts/password/reset/", {"email": address})
    assert [mail.to for mail in mailoutbox] == [["stranger@example.org"], ["owner@example.org"]]
