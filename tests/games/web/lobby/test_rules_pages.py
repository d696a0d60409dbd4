"""The rules pages."""

import re

import pytest
from django.contrib.staticfiles import finders

from rules_engine import registry

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", registry.games(), ids=lambda game: game.slug)
def test_rules_have_pictures_every_option_and_reasoned_rulings(client, game):
    page = client.get(f"/rules/{game.slug}/").text
    assert "<figure>" in page
    assert re.search(r"Why\?</strong> \w", page)
    assert all(option.title.lower() in page.lower() for option in game.options)
    assert all(finders.find(path) for path in re.findall(r'"/static/([^"#?]+)', page))
    assert " style=" not in page
    assert f'href="/rules/{game.slug}/"' in client.get("/rules/").text


def test_four_kingdoms_is_credited_to_its_designer(client):
    assert "designed by <strong>Linden Aho" in client.get("/rules/four-kingdoms/").text


@pytest.mark.parametrize("url", ["/rules/chess/", "/rules/page/", "/rules/%00/"])
def test_unknown_game_has_no_rules(client, url):
    assert client.get(url).status_code == 404
