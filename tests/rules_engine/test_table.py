"""The engine at a prompt, and every example in the engine's docstrings."""

import doctest
import json
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from rules_engine import Table, registry
from rules_engine.commands import replay
from rules_engine.errors import GameOverError, NotYourTurnError, RulesError, SetupError
from tests.harness.environment import ROOT

WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("rules_engine/**/*.py"))
    if ">>> " in path.read_text()
]
every_game = pytest.mark.parametrize("slug", [game.slug for game in registry.games()])


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_a_docstrings_examples_are_true(module):
    failed, tried = doctest.testmod(import_module(module))
    assert (failed, tried > 0) == (0, True)


@every_game
def test_a_saved_game_goes_on_as_it_would_have_and_replays_as_verified(slug, tmp_path, capsys):
    table = Table.start(slug, seed=1)
    for _ in range(5):
        table = table.play(table.suggest("random"))
    table.save(tmp_path / "game.json")
    end = Table.load(tmp_path / "game.json").finish()
    assert end.record() == table.finish().record()
    end.save(tmp_path / "game.json")
    assert replay.main([str(tmp_path / "game.json")]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["verified"], shown["winners"]) == (True, list(end.winners))
    assert str(end) and "won by" in repr(end)


@every_game
def test_an_imagined_world_fits_its_view_and_can_be_played_out(slug):
    table = Table.start(slug, seed=2)
    seat = table.waiting_on[0]
    world = Table.imagine(slug, json.loads(json.dumps(table.view(seat))), Random(1))
    assert (world.view(seat), world.legal_moves(seat)) == (table.view(seat), table.legal_moves(seat))
    assert world.finish().over
    with pytest.raises(RulesError, match="no record"):
        world.record()


def test_a_sample_record_loads_to_its_last_position():
    sample = Path(__file__).with_name("samples") / "kingdom-battle-duel.json"
    last = json.loads(sample.with_suffix(".steps.jsonl").read_text().splitlines()[-1])
    assert list(Table.load(sample).scores) == last["scores"]


def test_a_seat_is_told_only_its_own_history():
    table = Table.start("suit-game", seed=1).play("play 7")
    assert "7" in table.history(0)[-1]
    assert not any("7" in line for line in (*table.history(1)[-1:], *table.history(None)[-1:]))


def test_mistakes_are_named():
    table = Table.start("four-kingdoms", seed=1)
    with pytest.raises(NotYourTurnError):
        table.play("pass", seat=0)
    with pytest.raises(RulesError, match="no seat -1"):
        table.view(-1)
    with pytest.raises(SetupError, match="no option"):
        Table.start("four-kingdoms", crusades=True)
    with pytest.raises(SetupError, match="not a view of Jocasta"):
        Table.imagine("jocasta", table.view(0))
    with pytest.raises(GameOverError):
        Table.start("john-o-groats").finish().play("roll")
