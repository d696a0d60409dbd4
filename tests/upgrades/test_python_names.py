"""A program written against a release still finds every public name, and may pass the same arguments."""

import json

import pytest

from tests.upgrades.freeze import RELEASES
from tests.upgrades.python_names import broken


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_every_released_name_imports_from_its_old_path_and_takes_its_old_arguments():
    released = [json.loads(path.read_text()) for path in RELEASES.glob("*/python-names.json")]
    assert released
    faults = {name: broken(name, taken) for names in released for name, taken in names.items()}
    assert [f"{name} {fault}" for name, fault in faults.items() if fault] == []


@pytest.mark.parametrize(
    ("released", "works"),
    [
        ("text, width=", True),
        ("text, width", True),
        ("text, *, width=", True),
        ("words, width=", False),
        ("width, text", False),
        ("text=, width=", False),
        ("text, width=, *rest", False),
        ("text, width=, indent=", False),
    ],
)
def test_the_check_notices_arguments_that_no_longer_fit(released, works):
    assert (broken("textwrap:fill", released) is None) == works


def test_the_check_notices_a_name_that_is_gone():
    assert broken("textwrap:spill", None) == broken("no_such_module:fill", None) == "is gone"
