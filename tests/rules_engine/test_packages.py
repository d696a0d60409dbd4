"""Games that come from installed packages, and `kingpost conformance`."""

import pytest

from rules_engine import Table, registry
from rules_engine.commands import conformance
from rules_engine.conformance.playthroughs import playthrough, setups
from rules_engine.errors import SetupError

COPY = "from dataclasses import replace\nfrom kingpost_high_card import GAME as OLD, Took, view\n"
CARDS = "from kingpost_high_card.conformance import CARDS"


@pytest.fixture
def install(packages):
    def install(source, cards=CARDS):
        (packages.folder / "my_game").mkdir()
        (packages.folder / "my_game/__init__.py").write_text(source)
        (packages.folder / "my_game/conformance.py").write_text(cards)
        packages.install("mine", "my_game:GAME")

    packages.install()
    return install


def changed(changes):
    return f"{COPY}GAME = replace(OLD, **dict(slug='mine') | dict({changes}))"


def test_a_packages_game_is_listed_last_and_plays(install):
    assert registry.games()[-1].slug == "high-card"
    assert Table.start("high-card").finish().over


def test_a_package_may_give_several_versions_and_build_on_our_games(install):
    install(
        "from dataclasses import replace\nfrom rules_engine import registry\n"
        "GAME = [replace(registry.find('jocasta'), slug='mine', rules=rules) for rules in (2, 1)]"
    )
    assert (registry.find("mine").rules, registry.find("mine", 1).rules) == (2, 1)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_thing", "ModuleNotFoundError: No module named 'no_such_thing'"),
        ("raise SystemExit('Bye')", "SystemExit: Bye"),
        ("GAME = 'chess'", "is not a rules_engine.protocol.Game"),
        (changed("slug='jocasta'"), 'Kingpost already has a game with the slug "jocasta"'),
        (changed("slug='high-card'"), "kingpost-high-card 1.0 already has"),
        (changed("slug='My Game'"), "lower-case letters"),
        (changed("seat_counts=(5,)"), "from 2 to 4"),
        (changed("view_type=dict"), "cannot be stored"),
    ],
)
def test_a_package_that_fails_is_named_and_costs_no_other_game(install, source, cause):
    install(source)
    [failure] = registry.failures()
    assert "The game mine, of the package kingpost-mine 1.0, failed to load." in str(failure)
    assert cause in str(failure)
    assert len(registry.games()) == len(registry.VERSIONS) + 1
    with pytest.raises(SetupError, match="failed to load"):
        registry.find("mine")


@pytest.mark.parametrize(
    ("source", "cards", "words"),
    [
        (
            changed("view=lambda state, seat: view(state, 0)"),
            CARDS,
            "FAILED  secrets: no view names an unseen",
        ),
        (changed("apply=lambda *given: 1 / 0"), CARDS, "cannot be played through"),
        (changed("event_types=(Took,)"), CARDS, "FAILED  play: events are declared"),
        (changed(""), "", "Say where the cards are"),
        ("import no_such_thing", CARDS, '__init__.py", line 1'),
    ],
)
def test_the_conformance_command_names_a_fault(install, capsys, source, cards, words):
    install(source, cards)
    assert conformance.main(["mine"]) == 1
    assert words in "".join(capsys.readouterr())


def test_a_short_game_is_played_often_enough_to_go_every_way(install):
    played = {tuple(m.transition.move for m in playthrough(s)) for s in setups(registry.find("high-card"))}
    assert len(played) == 4


def test_the_conformance_command_needs_a_game(capsys):
    assert conformance.main(["chess"]) == 2
    assert 'no game "chess"' in capsys.readouterr().err
