"""The rules of Kingpost's games, on the standard library alone.

>>> from rules_engine import Table
>>> Table.start("john-o-groats", seed=1).play("Roll").scores
(1, 0)
"""

from rules_engine import aliases
from rules_engine.moved import MOVED

aliases.install(MOVED)

# After the aliases, which reach only the modules that are imported later.
from rules_engine.table import Table  # noqa: E402

__all__ = ["Table"]
