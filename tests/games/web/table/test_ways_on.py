"""The Next link, and the way in for a player who follows a mail's link while logged out."""

import html
import re

import pytest

from games.domain.clock import Clock
from tests.cast import move, start_table


def test_next_without_moving_goes_round_every_table_that_awaits_me(client, north, east):
    tables = [start_table("suit-game", north, east, clock=Clock(3600 * hours)) for hours in (1, 2, 3)]
    first, second, third = (table.get_absolute_url() for table in tables)
    client.force_login(north)
    assert [client.get("/next/", {"after": table.id}).url for table in tables] == [second, third, first]
    move(tables[1], north)
    assert client.get("/next/", {"after": tables[1].id}).url == first


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["page", "fresh board"])
def test_a_public_table_offers_a_login_that_leads_back_to_it(client, north, east, headers):
    north.set_password("a long way round")
    north.save()
    url = start_table("suit-game", north, east, visibility="public").get_absolute_url()
    page = client.get(url + ("changes/" if headers else ""), headers=headers).text
    [link] = re.findall(r'id="log-in-offer".*?href="([^"]+)"', page)
    back = client.post(html.unescape(link), {"login": "north", "password": "a long way round"}, follow=True)
    assert back.redirect_chain[-1][0] == url
    assert "Your turn" in back.text
    assert "log-in-offer" not in back.text


def test_an_open_page_leaves_a_table_that_is_no_more(client, north):
    client.force_login(north)
    answer = client.get(f"/tables/{'a' * 16}/changes/", headers={"HX-Request": "true"})
    assert answer["HX-Redirect"] == f"/tables/{'a' * 16}/"
