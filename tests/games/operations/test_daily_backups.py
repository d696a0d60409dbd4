"""A day of the daily deals survives a backup, and stays closed after the restore."""

import pytest

from games.services.playing import play
from games.store import daily as days
from games.store import daily_report
from tests.cast import seen_by
from tests.games.daily_play import play_rounds
from tests.games.daily_play import quick_bots as quick_bots
from tests.games.operations.test_backups import run

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_restored_day_has_its_standings_and_its_secret(wait, north, tmp_path):
    table = play.resign(play_rounds(north, days.today(), [1]).id, north)
    before = daily_report.report(days.today(), north.pk)
    run("backup", tmp_path / "site.backup")
    run("restore", tmp_path / "site.backup", "--replace")
    assert before.mine.rounds_played == 1
    assert daily_report.report(days.today(), north.pk) == before
    assert seen_by(table, north).seed is None
    run("verify")
