"""An old name gives the same object as the new one, with a warning, and our own code uses none."""

import pickle
import re
import subprocess
import sys
from pkgutil import resolve_name
from unittest import mock

import pytest

import accounts
import config
import games
import rules_engine
from games.models import Notice
from games.notices.email import smtp
from games.work import enqueue
from tests.harness.environment import ROOT, clean_environment

MOVED = config.MOVED | accounts.MOVED | games.MOVED | rules_engine.MOVED
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def test_each_old_name_is_the_same_object_as_its_new_one():
    assert [old for old, new in MOVED.items() if resolve_name(old) is not resolve_name(new)] == []


def test_no_module_hides_behind_an_old_name():
    paths = [ROOT / old.replace(".", "/") for old in MOVED if ":" not in old]
    assert [path for path in paths if path.with_suffix(".py").exists() or any(path.glob("*.py"))] == []


@pytest.mark.parametrize(
    ("program", "warning"),
    [
        ("from games import clock", "games.clock has moved to games.domain.clock"),
        ("import config.breaker", "config.breaker has moved to config.backends.breaker"),
        ("from rules_engine.titles.jocasta.bots import easy", "easy has moved to"),
        ("from games.domain.clock import Stage; Stage.NUDGE", "Stage.NUDGE has moved to"),
    ],
)
def test_an_old_program_runs_and_is_warned_at_its_own_line(program, warning):
    done = subprocess.run(
        [sys.executable, "-c", program], env=clean_environment(), cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert re.match(rf"<string>:1: MovedNameWarning: .*{warning}", done.stderr)


def test_patching_and_unpickling_work_through_an_old_path():
    with mock.patch("games.services.wake.send") as send:
        assert enqueue.send is send
    assert pickle.loads(b"cgames.notices.post\nFailure\n.") is smtp.Failure


def test_a_renamed_kind_of_notice_keeps_its_stored_value():
    assert Notice.Kind.NUDGE is Notice.Kind.FIRST_WARNING is Notice.Kind("nudge")


def test_our_own_code_names_no_old_path():
    """Imports are caught as warnings. This finds the paths that are text, in settings and in docs."""
    old = re.compile(rf"(?<![\w.])({'|'.join(re.escape(name.replace(':', '.')) for name in MOVED)})\b")
    folders = ("config", "accounts", "games", "rules_engine", "templates", "docs", "examples", "benchmarks")
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.*")]
    texts = [path for path in paths if path.suffix in (".py", ".html", ".md", ".service", ".yaml")]
    ours = [path for path in texts if path.name not in ("moved.py", "aliases.py", "python-api.md")]
    assert len(ours) > 300
    assert [(path.name, found[0]) for path in ours if (found := old.search(path.read_text()))] == []
