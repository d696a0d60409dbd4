"""Choosing an emblem, and where it shows."""

from django.urls import reverse

from tests.cast import start_table


def test_a_chosen_emblem_shows_to_others_at_the_table_and_on_the_profile(client, north, east):
    table = start_table("jocasta", north, east)
    client.force_login(north)
    assert client.post(reverse("emblem"), {"emblem": "fish"}).status_code == 302
    client.force_login(east)
    for url in (table.get_absolute_url(), reverse("profile", args=["north"])):
        assert "portraits.svg#fish" in client.get(url).text
    assert 'data-initial="E"' in client.get(table.get_absolute_url()).text


def test_an_unknown_emblem_is_refused_and_the_initial_can_be_chosen_again(client, north):
    client.force_login(north)
    client.post(reverse("emblem"), {"emblem": "oak"})
    refused = client.post(reverse("emblem"), {"emblem": "pip"})
    north.refresh_from_db()
    assert (refused.status_code, north.emblem) == (400, "oak")
    assert "Choose one of these emblems." in refused.text
    client.post(reverse("emblem"), {"emblem": ""})
    north.refresh_from_db()
    assert north.emblem == ""
