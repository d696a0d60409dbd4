"""Installing and removing game packages within a test, as pip and a restart would."""

import sys

import pytest

from games.web import boards
from rules_engine import registry
from tests.harness.environment import ROOT

HIGH_CARD = ROOT / "examples/high_card"


class Packages:
    def __init__(self, folder):
        self.folder = folder

    def install(self, name="high-card", target="kingpost_high_card:GAME"):
        info = self.folder / f"kingpost_{name.replace('-', '_')}-1.0.dist-info"
        info.mkdir(exist_ok=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: kingpost-{name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[kingpost.games]\n{name} = {target}\n")
        self.restart()

    def remove(self):
        for entry_points in self.folder.glob("*/entry_points.txt"):
            entry_points.unlink()
        self.restart()

    def restart(self):
        registry._discovered.cache_clear()
        boards.assets_for.cache_clear()


@pytest.fixture
def packages(tmp_path, monkeypatch):
    for folder in (tmp_path, HIGH_CARD):
        monkeypatch.syspath_prepend(folder)
    packages = Packages(tmp_path)
    yield packages
    packages.remove()
    for name in [name for name in sys.modules if name.startswith("my_game")]:
        del sys.modules[name]
