"""What an export holds, and how much of it a request may make."""

import json
from unittest import mock

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.models.exports import Export, ExportPart
from games.models.mail import Mailbox
from games.models.webhooks import Webhook
from games.services.opening import lobby
from games.services.people import deletion, exports, large_exports, personal_data
from games.services.playing import play, talk
from tests.cast import open_table, start_table

EXPORT = "/your-data/export/"
# Each field of a person's rows is exported, or is here: a credential, somebody else's, or only bookkeeping.
CREDENTIALS = {
    "accounts.User": "password",
    "accounts.Token": "digest",
    "accounts.SignupLink": "code",
    "allauth_idp_oidc.Client": "secret",
    "allauth_idp_oidc.Token": "hash data",
    "games.Device": "endpoint p256dh auth session_key",
    "games.Mailbox": "calendar_key",
    "games.Webhook": "url secret",
    "mfa.Authenticator": "data",
}
THE_OPERATORS = {"admin.LogEntry": "*", "games.Report": "handled"}
# These go out under "tables", as far as the person may see them.
THROUGH_A_PERSPECTIVE = {"games.Table": "*", "games.Seat": "*"}
BOOKKEEPING = {
    "accounts.User": "plain_name is_superuser",
    "accounts.AccountMail": "key due_at attempts",
    "accounts.GuestPass": "review_at",
    "allauth_idp_oidc.Client": "scopes default_scopes grant_types cors_origins allow_uri_wildcards "
    "response_types skip_consent data",
    "games.ChatLine": "number seat key",
    "games.Device": "token app cursor leased_until resting_until failures",
    "games.Export": "*",
    "games.FeedHead": "*",
    "games.LogLine": "player fixture round",
    "games.Notice": "number turn mail_due_at mail_leased_until mail_attempts mail_held_at mail_key",
    "games.Player": "reminded_at entrant untold replaces",
    "games.Rating": "bot",
    "games.Reply": "key answer_due_at answer_attempts",
    "games.Review": "total done failed due_at",
    "games.Tournament": "due_at fault",
    "games.Webhook": "app cursor leased_until",
}


def test_every_personal_field_is_exported_or_excused():
    exported = {(model, name) for model, names in personal_data.ACCOUNT_FIELDS.items() for name in names}
    exported |= {(Webhook, name) for name in personal_data.WEBHOOK_FIELDS}
    for section in personal_data.SECTIONS.values():
        exported |= {(section.model, lookup) for lookup in section.lookups.values()}
    missing = []
    for model in apps.get_models():
        label, fields = model._meta.label, model._meta.concrete_fields
        reasons = (CREDENTIALS, THE_OPERATORS, THROUGH_A_PERSPECTIVE, BOOKKEEPING)
        excused = [name for reason in reasons for name in reason.get(label, "").split()]
        if "*" in excused or not any(field.related_model is User for field in fields):
            continue
        known = {"id", *excused, *(lookup.split("__")[0] for owner, lookup in exported if owner is model)}
        missing += [
            f"{label}.{f.name}" for f in fields if f.name not in known and f.related_model is not User
        ]
    assert not missing, (
        f"Add these to games/services/people/personal_data.py, or excuse them above: {missing}"
    )


@pytest.fixture
def download(client, north):
    client.force_login(north)
    return lambda: json.loads(client.post(EXPORT).getvalue())


@pytest.fixture
def many_tables(monkeypatch, wait, north, east):
    monkeypatch.setattr(exports, "TABLES_A_PART", 2)
    tables = [start_table("john-o-groats", north, east, clock=None) for _ in range(5)]
    play.resign(tables[0].id, east)
    return tables


def prepare(user):
    large_exports.ask(user)
    for _ in range(5):
        large_exports.advance(large_exports.find(user).pk)


def test_the_digests_minute_is_exported(download, north):
    Mailbox.objects.create(user=north, digest_minute=45)
    assert download()["account"]["digest_minute"] == 45


def test_a_second_tap_gives_the_file_too_but_a_flood_does_not(client, download):
    assert [download()["account"]["username"] for _ in range(5)] == ["north"] * 5
    assert "Wait a minute" in client.post(EXPORT, follow=True).text


def test_a_worker_makes_a_large_export_and_it_is_kept_for_a_day(many_tables, client, download, wait, north):
    assert ["being prepared" in client.post(EXPORT, follow=True).text for _ in range(2)] == [True, True]
    assert client.get(f"{EXPORT}progress/").status_code == 204
    for _ in range(3):
        wait(seconds=15)
    assert "Your file is ready" in client.get(f"{EXPORT}progress/").text
    first, second = download(), download()
    assert first == second and [table["id"] for table in first["tables"]] == [t.id for t in many_tables]
    assert first["tables"] == json.loads("".join(exports.export(north)))["tables"]
    wait(days=1)
    assert not Export.objects.exists() and not ExportPart.objects.exists()


def test_a_larger_export_costs_its_requests_no_more_queries(many_tables, client, download, north, east):
    def queries():
        Export.objects.all().delete()
        with CaptureQueriesContext(connection) as asking:
            client.post(EXPORT)
        count = len(asking)
        prepare(north)
        with CaptureQueriesContext(connection) as fetching:
            download()
        return count, len(fetching)

    before = queries()
    for _ in range(4):
        start_table("john-o-groats", north, east)
    assert queries() == before


def test_much_chat_makes_an_export_large(monkeypatch, north, east):
    table = start_table("john-o-groats", north, east)
    monkeypatch.setattr(exports, "MOST_ROWS_AT_ONCE", 5)
    assert not exports.is_large(north)
    for number in range(6):
        talk.say(table.id, north, f"Line {number}")
    assert exports.is_large(north)


def test_a_table_left_while_the_worker_is_at_it_shows_nothing(many_tables, download, north, east):
    table = open_table("suit-game", east, north, None)
    lobby.join(table.id, north)
    large_exports.ask(north)
    lobby.leave(table.id, north)
    prepare(north)
    assert {"id": table.id, "gone": True} in download()["tables"]


def test_a_failed_export_says_so_and_can_be_asked_for_again(many_tables, client, download, north):
    with mock.patch.object(exports, "part", side_effect=KeyError):
        prepare(north)
    assert "could not be made" in client.get("/your-data/").text
    assert "being prepared" in client.post(EXPORT, follow=True).text


def test_an_export_is_deleted_with_its_account(many_tables, north):
    prepare(north)
    assert ExportPart.objects.count() == 3
    deletion.delete_account(north)
    assert not ExportPart.objects.exists()
