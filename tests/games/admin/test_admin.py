"""The operator's pages."""

import re

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from games import admin
from games.models import Notice, Seat, Table
from games.models.mail import FailingAddress
from games.services.competitions import disputes
from games.services.people import reports
from games.services.playing import talk
from games.store import mail_addresses
from tests.browser.audit import faults_on
from tests.browser.playing import PHONE, visit
from tests.cast import make_user, start_table, work


@pytest.fixture
def operator(client, db):
    user = make_user("operator")
    call_command("makeoperator", "operator")
    client.force_login(user)
    return client


@pytest.fixture
def troubled(north, east):
    """A running table that is stuck and reported, and whose mail has failed."""
    table = start_table("kingdom-battle", north, east, seed=77)
    talk.say(table.id, east, "I hold the wizard")
    talk.set_note(table.id, north, "a private plan")
    reports.report(north, east, "<b>Rude</b>", table.id)
    disputes.pause(table.id, east, "<b>Rude</b>", 1)
    Table.objects.update(fault="check_clock: KeyError")
    Seat.objects.update(queue=["a queued move"])
    Notice.objects.exclude(mail_due_at=None).update(mail="failed", mail_due_at=None, mail_error="550 No")
    for user in (north, east):
        mail_addresses.record_failure(user, user.email, "550 No")
    return table


def act(client, listing, action, keys, **more):
    return client.post(f"/admin/{listing}/", {"action": action, "_selected_action": list(keys), **more})


def test_no_page_or_lookup_reaches_a_secret(operator, troubled, north):
    secrets = (
        troubled.seed,
        troubled.invite,
        "wizard",
        "private plan",
        "queued move",
        north.password,
        "<b>Rude",
    )
    for model, listing in admin.site._registry.items():
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        one = f"{base}{listing.get_queryset(None).first().pk}/"
        for url in ("/admin/", base, f"{base}?q=east&o=1", f"{one}change/", f"{one}history/"):
            page = operator.get(url)
            assert page.status_code == 200, url
            assert [secret for secret in secrets if secret in page.text] == []
            # The content security policy would refuse these.
            assert not re.search(r"<style|\sstyle=|\son[a-z]+=|<script>", page.text), url
        assert {operator.get(url).status_code for url in (f"{one}delete/", f"{base}add/")} == {403}
        for lookup in ("seed__startswith", "password__gt", "table__snapshot__regex", "seats__queue__0"):
            assert operator.get(base, {lookup: "0"}).status_code == 400
        assert operator.get(f"{base}%00/change/").status_code == 400
    assert operator.get("/admin/idp_oidc/token/").status_code == 404


def test_a_reported_chat_is_shown_once_the_game_is_over(operator, troubled, north, east):
    Table.objects.update(status="finished")
    report = reports.report(north, east, "", troubled.id)
    assert "I hold the wizard" in operator.get(f"/admin/games/report/{report.pk}/change/").text


def test_the_only_way_in_is_the_sites_own_login(client, north):
    User.objects.create_user("chief", password="a long way round", is_staff=True)
    answer = client.post("/admin/login/", {"username": "chief", "password": "a long way round"})
    assert answer.url.startswith("/accounts/login/") and "_auth_user_id" not in client.session
    client.force_login(north)
    assert client.get("/admin/accounts/user/", follow=True).status_code == 403


def test_an_operator_can_suspend_an_account_but_not_take_it_over(operator, north):
    sent = {"email": "operator@example.org", "password": "known", "is_staff": "on"}
    operator.post(f"/admin/accounts/user/{north.pk}/change/", sent)
    after = User.objects.get(pk=north.pk)
    assert not after.is_active
    assert (after.email, after.password, after.is_staff) == (north.email, north.password, False)


def test_deleting_an_account_asks_first(operator, troubled, east):
    assert "Delete for good" in act(operator, "accounts/user", "delete_accounts", [east.pk]).text
    assert Table.objects.get().status == "playing"
    act(operator, "accounts/user", "delete_accounts", [east.pk], confirmed="yes")
    assert Table.objects.get().winners == [0] and not User.objects.filter(pk=east.pk).exists()


def test_retrying_a_stuck_table_sets_its_bot_going(operator, north):
    table = start_table("john-o-groats", "random", north)
    assert table.id not in operator.get("/admin/games/table/").text
    Table.objects.update(fault="play_bots: KeyError", snapshot="{")
    Seat.objects.filter(awaited=True).update(move_due_at=timezone.now().replace(year=2999))
    act(operator, "games/table", "retry", [table.id])
    work()
    assert Table.objects.values_list("fault", "log_length").get() == ("", table.log_length + 1)


def test_a_failed_notice_can_be_sent_again(operator, troubled, mailoutbox):
    Seat.objects.update(queue=[])
    act(operator, "games/notice", "retry", Notice.objects.filter(mail="failed").values_list("pk", flat=True))
    work()
    assert mailoutbox and not Notice.objects.filter(mail="failed").exists()


def test_mail_to_a_failing_address_can_be_resumed(operator, troubled):
    act(operator, "games/failingaddress", "resume", FailingAddress.objects.values_list("pk", flat=True))
    assert not FailingAddress.objects.exists()


def test_an_action_works_in_a_browser_under_the_content_security_policy(
    live_server, browser, troubled, north
):
    User.objects.filter(pk=north.pk).update(is_staff=True)
    page = visit(browser, live_server.url, north, PHONE)
    page.goto(f"{live_server.url}/admin/games/report/")
    page.check("#action-toggle")
    page.select_option("[name=action]", "mark_handled")
    page.click("[name=index]")
    assert page.inner_text(".messagelist").strip() == "Marked 1 report."
    assert page.errors == []


def test_every_list_passes_axe_on_a_phone(live_server, browser, operator, troubled):
    page = visit(browser, live_server.url, User.objects.get(username="operator"), PHONE)
    urls = ["/admin/", "/admin/games/ruling/void/"]
    for model, listing in admin.site._registry.items():
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        urls += [base, f"{base}{listing.get_queryset(None).first().pk}/change/"]
    faults = []
    for url in urls:
        assert page.goto(live_server.url + url).ok
        faults += [(url, fault) for fault in faults_on(page)]
    assert (faults, page.errors) == ([], [])
