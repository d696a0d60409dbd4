"""A refusal that a view does not catch is still a page that gives the reason."""

from unittest import mock

import pytest
from django.urls import reverse
from django.utils.html import escape

from games.domain.refusals import Forbidden, NotFound, TableDamaged, Throttled


@pytest.fixture
def refused_with(client, db):
    def get(refusal):
        with mock.patch("games.store.leaderboards.rated_game", side_effect=refusal):
            return client.get(reverse("leaderboards"))

    return get


@pytest.mark.parametrize("refusal", [Forbidden("Not <b>you</b>."), TableDamaged(), Throttled("Wait.", 7)])
def test_the_page_has_the_refusals_status_and_reason(refused_with, refusal):
    response = refused_with(refusal)
    assert response.status_code == refusal.status
    assert escape(refusal.detail) in response.text
    assert "no-store" in response["Cache-Control"]
    assert response.get("Retry-After") == ("7" if refusal.status == 429 else None)


def test_something_private_looks_like_a_mistyped_address(refused_with):
    response = refused_with(NotFound("It is east's."))
    assert (response.status_code, "Nothing here" in response.text, "east" in response.text) == (
        404,
        True,
        False,
    )
