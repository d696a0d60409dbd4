"""The rule in `games.services`: only the steps in `locked/` rely on their caller's lock."""

import inspect
import pkgutil
from importlib import import_module

from games import services
from games.services.locked.change import Change


def test_every_public_function_that_takes_a_change_is_in_locked():
    modules = {
        module.name
        for module in pkgutil.walk_packages(services.__path__, "games.services.")
        for name, function in inspect.getmembers(import_module(module.name), inspect.isfunction)
        if function.__module__ == module.name and not name.startswith("_")
        if Change in function.__annotations__.values()
    }
    assert {name.split(".")[2] for name in modules} == {"locked"}
