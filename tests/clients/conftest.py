"""One real site for each module here."""

import pytest

from tests.harness.site import Site


@pytest.fixture(scope="module")
def api_site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("api-site"), KINGPOST_API_RATE="1000/sec")
    try:
        site.start()
        yield site
    finally:
        site.stop()
