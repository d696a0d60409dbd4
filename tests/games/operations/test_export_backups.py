"""A prepared export in a backup."""

import io
import json

from django.core.management import call_command

from games.services.people import large_exports


def test_a_prepared_export_is_whole_after_a_restore(transactional_db, north, tmp_path):
    large_exports.ask(north)
    large_exports.advance(large_exports.find(north).pk)
    call_command("backup", str(tmp_path / "saved"), stdout=io.StringIO())
    large_exports.find(north).delete()
    call_command("restore", str(tmp_path / "saved"), "--replace", stdout=io.StringIO())
    file = b"".join(large_exports.read(large_exports.find(north)))
    assert json.loads(file)["account"]["username"] == "north"
