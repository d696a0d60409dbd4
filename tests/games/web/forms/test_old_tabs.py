"""A tab that was opened earlier loses nothing that is typed in it, and erases nothing newer."""

import pytest

from games.models.talk import ChatLine
from games.services.playing import talk
from tests.browser.pages import JUST_LOGGED_IN
from tests.cast import seen_by, start_table
from tests.games.web.forms.sending import PASSWORD, browser_of, form_on, forms_in, log_in, log_out


@pytest.fixture
def table(north, east):
    return start_table("john-o-groats", north, east)


@pytest.fixture
def client(north):
    client = browser_of()
    log_in(client, north)
    return client


def tab(client, table, form):
    page = table.get_absolute_url()
    return form_on(client, page, f"{page}{form}/")


def said():
    return list(ChatLine.objects.order_by("number").values_list("author__username", "text"))


def test_ok_from_a_second_tab_is_a_second_line(client, table):
    for form in [tab(client, table, "chat"), tab(client, table, "chat")]:
        form.filled(text="ok").send(client)
    assert said() == [("north", "ok")] * 2


def test_chat_and_moves_work_after_logging_in_again(client, table, north):
    chat, move = tab(client, table, "chat"), tab(client, table, "move")
    prompt = seen_by(table, north).prompt
    log_out(client)
    log_in(client, north)
    chat.filled(text="Back").send(client)
    move.filled(move="roll").send(client)
    assert said() == [("north", "Back")]
    assert seen_by(table, north).prompt != prompt


def test_a_form_is_sent_as_somebody_else_only_once_they_agree(client, table, east):
    chat = tab(client, table, "chat").filled(text='<b>"Hi"', password=PASSWORD)
    log_out(client)
    log_in(client, east)
    asked = chat.send(client)
    assert (asked.status_code, said()) == (403, [])
    assert PASSWORD not in asked.text
    forms_in(asked.text, chat.url)[-1].send(client)
    assert said() == [("east", '<b>"Hi"')]


@pytest.mark.parametrize("origin", ["https://elsewhere.example.org", "null", ""])
def test_another_sites_form_is_never_offered_again(client, table, origin):
    forged = tab(client, table, "chat").filled(text="Forged", csrfmiddlewaretoken="a" * 64)
    answer = forged.send(client, Origin=origin)
    assert (answer.status_code, "Forged" in answer.text) == (403, False)


@pytest.mark.parametrize(("button", "kept"), [("merge", "Plan\nPhone\nLaptop"), ("replace", "Plan\nLaptop")])
def test_a_note_from_an_old_tab_asks_before_it_erases_a_newer_one(client, table, north, button, kept):
    talk.set_note(table.id, north, "Plan")
    old = tab(client, table, "note").filled(text="Plan\r\nLaptop")
    tab(client, table, "note").filled(text="Plan\r\nPhone").send(client)
    asked = old.send(client)
    assert "Phone" in asked.text and "Laptop" in asked.text
    save, *choices = (form for form in forms_in(asked.text, old.url) if form.url == old.url)
    assert save.send(client).status_code == 409
    assert talk.note(table, north) == "Plan\nPhone"
    next(form for form in choices if button in dict(form.fields)).send(client)
    assert talk.note(table, north) == kept


def test_a_note_that_only_adds_to_the_newer_one_is_saved(client, table, north):
    form = tab(client, table, "note")
    form.filled(text="Red").send(client)
    form.filled(text="Red is out").send(client)
    assert talk.note(table, north) == "Red is out"


def test_the_two_factor_key_outlasts_a_reload(client):
    with JUST_LOGGED_IN():
        keys = {client.get("/accounts/2fa/totp/activate/").context["form"].secret for _ in range(2)}
    assert len(keys) == 1
