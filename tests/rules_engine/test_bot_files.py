"""Bot files in the arena: what they are given, and what their authors are told."""

import json
import sys
from pathlib import Path

import pytest

from rules_engine import Table
from rules_engine.commands.arena import main
from rules_engine.errors import IllegalMoveError
from tests.harness.environment import ROOT

HEAD = "def choose(game, view, moves, rng):\n"
FIRST = f"{HEAD}    return moves[0]\n"


@pytest.fixture
def arena(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", sys.path.copy())

    def run(source, game="suit-game", jobs=1):
        Path("Mine.py").write_bytes(source if isinstance(source, bytes) else source.encode())
        status = main([game, "--bots", "Mine.py,Random", "--games", "2", "--jobs", str(jobs)])
        return status, *capsys.readouterr()

    return run


def test_a_file_gets_the_slug_a_json_view_a_list_and_a_generator(arena):
    spy = "    print(json.dumps([game, view, type(moves).__name__, type(rng).__name__]))\n"
    status, out, err = arena(f"import json\n{HEAD}{spy}    return moves[0].upper()\n")
    assert json.loads(err.splitlines()[0]) == ["suit-game", view(err), "list", "Random"]
    assert view(err).keys() == Table.start("suit-game").view(0).keys()
    assert (status, list(json.loads(out.splitlines()[-1])["bots"])) == (0, ["Mine.py", "random"])
    assert len(out.splitlines()) == 4


def view(printed):
    return json.loads(printed.splitlines()[0])[1]


def test_results_do_not_depend_on_the_jobs(arena):
    source = f"{HEAD}    return rng.choice(moves)\n"
    alone, shared = (json.loads(arena(source, jobs=jobs)[1].splitlines()[-1]) for jobs in (1, 2))
    assert alone["bots"]["Mine.py"]["mean_score"] == shared["bots"]["Mine.py"]["mean_score"]


@pytest.mark.parametrize(
    "source",
    [
        b"\xef\xbb\xbf" + FIRST.encode(),
        FIRST.replace("\n", "\r\n"),
        f"# coding: cp1252\n# caf\xe9\n{FIRST}".encode("cp1252"),
        f"{FIRST}if __name__ == '__main__':\n    raise SystemExit(3)\n",
        "from __future__ import annotations\nimport dataclasses\n"
        f"@dataclasses.dataclass\nclass Plan:\n    move: str\n{FIRST}",
        "from beside_my_bot import choose\n",
    ],
    ids=["bom", "crlf", "cp1252", "script", "dataclass", "neighbour"],
)
def test_a_file_loads_as_python_would_run_it(arena, source):
    Path("beside_my_bot.py").write_text(FIRST)
    assert arena(source)[0] == 0


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "Mine.py has no function choose(game, view, moves, rng)."),
        ("def choose(view, moves): ...", "must take four arguments"),
        (f"async {FIRST}", "not `async def`"),
        (f"{HEAD}    return moves[0\n", 'Mine.py", line 2'),
        ("import no_such_thing", "No module named 'no_such_thing'"),
        (FIRST.encode("utf-16"), "Save it again as UTF-8."),
    ],
)
def test_a_file_that_cannot_be_loaded_says_why(arena, source, words):
    status, out, err = arena(source)
    assert (status, out) == (2, "")
    assert words in err
    assert "rules_engine" not in err


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_authors_error_comes_with_their_line_and_none_of_ours(arena, jobs):
    status, _, err = arena(f"{HEAD}    return view['hnad']\n", jobs=jobs)
    assert status == 1
    assert all(part in err for part in ('Mine.py", line 2', "view['hnad']", "KeyError: 'hnad'"))
    assert err.count('File "') == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("return 'play 99'", 'Mine.py answered "play 99", which is illegal.'),
        ("return ''", "The move is empty."),
        ("pass", "answered None, but a move is text. Is a `return` missing?"),
        ("raise SystemExit(0)", "SystemExit: 0"),
    ],
)
def test_an_answer_that_is_no_move_stops_the_arena(arena, line, words):
    status, out, err = arena(f"{HEAD}    {line}\n")
    assert (status, out) == (1, "")
    assert words in err


def test_an_illegal_answer_has_the_referees_reason(arena):
    with pytest.raises(IllegalMoveError) as refusal:
        Table.start("suit-game").play("play 99")
    assert f'{refusal.value} The legal moves were "play A", ' in arena(f"{HEAD}    return 'play 99'\n")[2]


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("four-kingdoms", 4, "crusade=true plague=true thief=true revolt=true"),
        ("four-kingdoms", 3, "plague=true revolt=true"),
        ("four-kingdoms-match", 3, "laps=1 plague=true"),
        ("jocasta", 2, ""),
    ],
)
def test_the_example_bot_plays_legally_with_any_options(game, seats, options):
    names = [str(ROOT / "examples/four_kingdoms_bot.py"), *["random"] * (seats - 1)]
    chosen = [f"--option={option}" for option in options.split()]
    assert main([game, "--bots", ",".join(names), "--games", str(seats), "--jobs", "1", *chosen]) == 0
