"""Requests that are too long, or that find the disk full."""

import errno
from unittest import mock

import pytest
from django.db import OperationalError, connection, transaction
from django.utils.html import escape
from rest_framework import serializers

from games.api import (
    request_serializers,
    urls,  # noqa: F401 (loads every input)
)
from games.domain import unavailable
from games.services.opening import lobby
from games.services.people import exports
from tests.games.api.client import Api


def descendants(cls):
    return [found for child in cls.__subclasses__() for found in (child, *descendants(child))]


def test_every_list_is_measured_before_its_items_are_read():
    fields = [field for kind in descendants(request_serializers.Input) for field in kind().fields.values()]
    lists = [f for f in fields if isinstance(f, serializers.ListField | serializers.ListSerializer)]
    assert len(lists) >= 3
    for field in lists:
        with (
            mock.patch.object(field.child, "run_validation") as read_item,
            pytest.raises(serializers.ValidationError, match=f"no more than {field.max_length} elements"),
        ):
            field.run_validation([{}] * 1000)
        assert not read_item.called


def test_a_full_disk_is_named_on_a_page_and_in_the_api(client, north):
    full = OSError(errno.ENOSPC, "No space left on device")
    client.force_login(north)
    client.raise_request_exception = False
    with mock.patch.object(exports, "part", side_effect=full):
        page = client.post("/your-data/export/")
    assert page.status_code == 503 and escape(unavailable.DISK_FULL) in page.text
    with mock.patch.object(lobby, "open_table", side_effect=full):
        answer = Api(north).post("tables/", {"game": "jocasta", "seats": [{"user": "north"}, {"open": True}]})
    assert (answer.status_code, answer.json()["detail"]) == (503, unavailable.DISK_FULL)


def test_the_databases_own_error_for_a_full_disk_is_recognised(db):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            (most,) = cursor.execute("PRAGMA max_page_count").fetchone()
            fill = ["PRAGMA max_page_count = 1", "CREATE TABLE filler AS SELECT zeroblob(50000000)"]
            undo = f"PRAGMA max_page_count = {most}"
        else:
            fill, undo = ["DO $$ BEGIN RAISE disk_full; END $$"], "SELECT 1"
        try:
            with pytest.raises(OperationalError) as failure, transaction.atomic():
                for statement in fill:
                    cursor.execute(statement)
        finally:
            connection.connection.execute(undo)
    assert unavailable.reason(failure.value) == unavailable.DISK_FULL
