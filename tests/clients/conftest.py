"""One real site for each module here."""

import pytest

from tests.harness.site import Site


@pytest.fixture(scope="module")
def api_site(tmp_path_factory, head_start):
    site = Site(tmp_path_factory.mktemp("api-site"), KINGPOST_API_RATE="1000/sec")
    head_start.give(site)
    try:
        site.start()
        yield site
    finally:
        site.stop()
