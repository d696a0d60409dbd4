"""The page that lists the Python API is true."""

import doctest
import re
import warnings
from importlib import import_module
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/developers/python-api.md").read_text()
NAMES = PAGE.partition("## Names")[2]
ROWS = re.findall(r"^\| `([\w.]+)` \|([^|]+)\|", NAMES, flags=re.MULTILINE)
RECORD = """{"format": 1, "game": "john-o-groats", "rules": 1, "players": 2,
             "log": [{"seat": 0, "move": "roll"}, {"chance": "die 4"}]}"""


def test_every_row_of_the_table_is_read():
    assert len(ROWS) == NAMES.count("\n| `") > 0


@pytest.mark.parametrize(("module", "names"), ROWS, ids=[module for module, _ in ROWS])
def test_each_name_imports_from_its_present_place(module, names):
    with warnings.catch_warnings(action="error"):
        imported = import_module(module)
        assert imported.__name__ == module
        assert [name for name in re.findall(r"`(\w+)`", names) if not hasattr(imported, name)] == []


def test_the_session_at_the_prompt_is_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(PAGE, {}, "python-api.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(session)
    assert (failed, tried > 0) == (0, True)


def test_the_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(RECORD)
    playing, replaying = re.findall(r"```python\n(.*?)```", PAGE, flags=re.DOTALL)
    exec(playing, {})
    assert re.fullmatch(r"\(\d+, \d+\) \(\d,.*\)\n", capsys.readouterr().out)
    exec(replaying, {})
    assert capsys.readouterr().out.endswith("roll (1, 0)\n")
