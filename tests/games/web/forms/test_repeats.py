"""A form sent twice is run once, and only its sender gets the answer again."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
from django.core.cache import cache
from django.db import connection
from django.urls import reverse

from accounts import tokens
from accounts.models import User
from accounts.oauth import apps
from config.http.repeats import WaitForFirstAnswer
from games.models import Table
from games.models.blocks import Block
from games.web.forms.repeats import STILL_RUNNING_HEADER
from tests.cast import open_table
from tests.games.web.forms.sending import PASSWORD, browser_of, copy_of, form_on, forms_in, log_in, log_out

TOKENS = "/accounts/settings/tokens/"


def token_form(client):
    return form_on(client, TOKENS).filled(name="phone", scopes="read")


def secret_in(response):
    found = re.search(r'id="new-token">(.*?)<', response.text)
    return found and found[1]


def logged_in_as(client):
    return client.get("/").wsgi_request.user


def tap_twice(form, client, first_cookies_taken):
    form.send(client if first_cookies_taken else copy_of(client))
    return form.send(client)


either_way = pytest.mark.parametrize("taken", [False, True], ids=["cookies dropped", "cookies taken"])


@either_way
def test_joining_as_a_guest_takes_one_seat_for_the_guest_that_the_browser_has(north, taken):
    table, client = open_table("four-kingdoms", north, None, None, None), browser_of()
    page = f"{table.get_absolute_url()}?invite={table.invite}"
    form = next(form for form in forms_in(client.get(page).text, page) if "join" in form.url)
    assert tap_twice(form, client, taken).status_code == 302
    guest = User.objects.get(is_guest=True)
    assert logged_in_as(client) == guest
    assert table.seats.filter(user=guest).count() == 1


@either_way
def test_signing_up_ends_logged_in(db, taken):
    client = browser_of()
    form = form_on(client, "/accounts/signup/")
    form = form.filled(username="south", email="south@example.org", password1=PASSWORD)
    assert tap_twice(form, client, taken).status_code == 302
    assert logged_in_as(client) == User.objects.get()


@either_way
def test_play_bots_opens_one_table(db, taken):
    client = browser_of()
    answer = tap_twice(forms_in(client.get("/").text, "/")[0], client, taken)
    assert answer["Location"] == Table.objects.get().get_absolute_url()
    assert client.get(answer["Location"]).status_code == 200


def test_a_token_is_shown_again_and_is_not_readable_in_the_cache(north):
    client = browser_of(north)
    form = token_form(client)
    secret = secret_in(form.send(copy_of(client)))
    assert secret and secret_in(form.send(client)) == secret
    assert north.tokens.count() == 1
    assert not any(secret.encode() in value for value in cache._cache.values())


def test_nobody_else_gets_the_answer_even_with_the_form_and_the_csrf_cookie(north, east):
    client = browser_of(north)
    form = token_form(client)
    assert secret_in(form.send(client))
    for other in (browser_of(), browser_of(east)):
        other.cookies["csrftoken"] = client.cookies["csrftoken"].value
        answer = form.send(other)
        assert (answer.status_code, secret_in(answer), list(answer.cookies)) == (409, None, [])


@pytest.mark.parametrize("ending", ["logout", "new password"])
def test_the_answer_ends_with_the_login(north, ending):
    client = browser_of(north)
    form = token_form(client)
    assert secret_in(form.send(client))
    if ending == "logout":
        log_out(copy_of(client))
    else:
        north.set_password(PASSWORD)
        north.save()
    assert secret_in(form.send(client)) is None


def test_reloading_never_replaces_an_apps_secret(north, time_machine):
    time_machine.move_to("2030-01-07")
    app, _ = apps.register(north, "Pocket", "confidential", ["https://app.example.org/"])
    client = browser_of()
    log_in(client, north)
    page = f"/accounts/settings/apps/{app.pk}/"
    form = form_on(client, page, f"{page}secret/")
    first = form.send(client)
    app.refresh_from_db()
    token_form(client).send(client)
    assert form.send(client).text == first.text
    time_machine.shift(timedelta(days=20))
    assert "Already sent" in form.send(client).text
    assert apps.owned(north).get().secret == app.secret


def test_the_same_form_counts_anew_once_another_has_come_between(north, east):
    client = browser_of(north)
    page = reverse("profile", args=["east"])
    block = forms_in(client.get(page).text, page)[-1]
    block.send(client)
    forms_in(client.get(page).text, page)[-1].send(client)
    assert not Block.objects.exists()
    block.send(client)
    assert Block.objects.exists()


def test_a_form_that_failed_can_be_sent_again(north, monkeypatch):
    client = browser_of(north)
    form = token_form(client)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(tokens, "issue", lambda *args: 1 / 0)
        form.send(client)
    assert secret_in(form.send(client))


def test_a_repeat_that_comes_too_early_holds_no_thread(transactional_db, north, monkeypatch):
    client, issue, running, finish = browser_of(north), tokens.issue, Event(), Event()
    form = token_form(client)

    def slow_issue(*args):
        running.set()
        assert finish.wait(60)
        return issue(*args)

    def first_tap():
        try:
            return form.send(copy_of(client))
        finally:
            connection.close()

    monkeypatch.setattr(tokens, "issue", slow_issue)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(first_tap)
        assert running.wait(60)
        early = form.send(client)
        finish.set()
    assert (early.status_code, STILL_RUNNING_HEADER in early) == (409, True)
    assert secret_in(form.send(client)) == secret_in(first.result())
    assert north.tokens.count() == 1


@pytest.mark.parametrize(("too_early", "status"), [(0, 200), (2, 200), (3, 409)])
def test_the_server_asks_again_for_an_early_repeat_a_few_times(too_early, status):
    statuses, sent = [409] * too_early + [200], []

    async def site(scope, receive, send):
        code = statuses.pop(0)
        headers = [(STILL_RUNNING_HEADER.lower().encode(), b"1")] if code == 409 else []
        await send({"type": "http.response.start", "status": code, "headers": headers})
        await send({"type": "http.response.body", "body": b""})

    async def send(message):
        sent.append(message.get("status"))

    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, WaitForFirstAnswer(site, (0, 0))({"method": "POST"}, None, send)).result()
    assert sent == [status, None]
