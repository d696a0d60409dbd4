"""A pytest plugin that keeps every core busy until the end of a run."""

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """One more than there are cores, as tests of real sites spend much of their time waiting."""
    return (yield) + (not config.getoption("--postgres"))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Long tests go first, because an idle worker takes its work from the end of another's list."""

    def rank(item):
        uses = item.fixturenames
        return (
            item.path.parent.name not in ("story", "faults"),
            "head_start" not in uses,
            "browser" not in uses,
        )

    items.sort(key=rank)
