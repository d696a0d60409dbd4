"""The sample records, and small records made for a test."""

import json
from pathlib import Path

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.json"))
ROLL = [{"seat": 0, "move": "roll"}, {"chance": "die 4"}]


def sample(name):
    return json.loads(next(path for path in SAMPLES if path.stem == name).read_text())


def expected_steps(path):
    return path.with_suffix(".steps.jsonl").read_text()


def record(*log, **changes):
    """A record of John O' Groats, unless `changes` say otherwise."""
    return {"format": 1, "game": "john-o-groats", "rules": 1, "players": 2, "log": list(log)} | changes
