"""Chat and private notes, on the page and in the API."""

import re

import pytest

from games.domain.refusals import Forbidden, Invalid, Throttled, WrongStatus
from games.models.blocks import Block
from games.models.talk import LONGEST_LINE, LONGEST_NOTE, ChatLine, Note
from games.services.opening import lobby
from games.services.playing import play, talk
from games.web.table import chat
from tests.cast import move, open_table, seen_by, start_table
from tests.games.api.client import Api, problem

SCRIPT = {"HX-Request": "true"}


@pytest.fixture
def table(client, north, east):
    client.force_login(north)
    return start_table("suit-game", north, east, visibility="public")


def page_for(client, table, user):
    client.force_login(user)
    return client.get(table.get_absolute_url()).text


def said():
    return list(ChatLine.objects.order_by("number").values_list("text", flat=True))


def test_seats_see_the_chat_and_a_spectator_sees_no_sign_of_it(client, table, east, stranger):
    versions = [seen_by(table, user).version for user in (east, stranger)]
    client.post(f"/tables/{table.id}/chat/", {"text": "Good luck"})
    assert "Good luck" in page_for(client, table, east)
    assert "Good luck" not in page_for(client, table, stranger)
    assert seen_by(table, east).version != versions[0]
    assert seen_by(table, stranger).version == versions[1]
    assert client.get(f"/tables/{table.id}/chat/").status_code == 403
    for form in ("chat", "note"):
        assert client.post(f"/tables/{table.id}/{form}/", {"text": "Psst"}).status_code == 403
        assert problem(Api(stranger).get(f"tables/{table.id}/{form}/")) == (403, "forbidden")


def test_a_form_sent_twice_is_stored_once_but_the_words_can_be_said_again(wait, client, table):
    url = f"/tables/{table.id}/chat/"
    key = re.search(r'name="csrfmiddlewaretoken" value="(.*?)"', client.get(table.get_absolute_url()).text)[1]
    client.post(url, {"text": "Ha", "csrfmiddlewaretoken": key})
    wait(hours=1)
    answer = client.post(url, {"text": "Ha", "csrfmiddlewaretoken": key}, headers=SCRIPT)
    assert said() == ["Ha"]
    client.post(url, {"text": "Ha", "csrfmiddlewaretoken": re.search(r'value="(.*?)"', answer.text)[1]})
    assert said() == ["Ha", "Ha"]


def test_with_no_key_only_a_prompt_repeat_is_a_retry(wait, table, north, east):
    for user in (north, north, east):
        talk.say(table.id, user, "Ha")
    wait(seconds=61)
    talk.say(table.id, north, "Ha")
    assert list(ChatLine.objects.order_by("number").values_list("seat", flat=True)) == [0, 1, 0]


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("one\r\neast: two\u2028three", "one east: two three"),
        ("a\0b\x1b\ud800", "ab"),
        ("\u202eevil\u2069 שלום\u200f", "evil שלום\u200f"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
    ids=["breaks", "codes", "direction", "emoji"],
)
def test_a_line_is_one_line_of_harmless_text(table, north, sent, kept):
    talk.say(table.id, north, sent)
    assert said() == [kept]


def test_markup_stays_text(client, table, north):
    talk.say(table.id, north, "<img src=x>")
    talk.set_note(table.id, north, "</textarea><img src=x>")
    for below in ("", "chat/"):
        page = client.get(f"/tables/{table.id}/{below}").text
        assert "<bdi>&lt;img src=x&gt;</bdi>" in page
        assert "<img src=x" not in page


@pytest.mark.parametrize(("text", "key"), [("", ""), (" \0\u200b\n", ""), ("Hi", "\0"), ("Hi", "k" * 65)])
def test_an_empty_line_or_a_bad_key_is_refused(table, north, text, key):
    with pytest.raises(Invalid):
        talk.say(table.id, north, text, key)


@pytest.mark.parametrize(("form", "longest"), [("chat", LONGEST_LINE), ("note", LONGEST_NOTE)])
def test_what_is_too_long_comes_back_with_the_reason(client, table, form, longest):
    url, text = f"/tables/{table.id}/{form}/", "x" * (longest + 1)
    page = client.post(url, {"text": text})
    assert (page.status_code, text in page.text, f"may have {longest}" in page.text) == (400, True, True)
    assert client.post(url, {"text": text}, headers=SCRIPT)["Kingpost-Talk"] == "refused"
    assert (said(), Note.objects.count()) == ([], 0)
    assert client.post(url, {"text": text[1:]}, headers=SCRIPT)["Kingpost-Talk"] == "kept"


def test_each_seat_has_its_own_rate_and_count(wait, table, north, east, monkeypatch):
    monkeypatch.setattr(talk, "MOST_LINES", talk.LINES_A_MINUTE + 1)
    for number in range(talk.LINES_A_MINUTE):
        talk.say(table.id, north, str(number))
    with pytest.raises(Throttled) as refused:
        talk.say(table.id, north, "More")
    talk.say(table.id, east, "Hush")
    wait(seconds=refused.value.retry_after)
    talk.say(table.id, north, "More")
    with pytest.raises(Forbidden, match="the most allowed"):
        talk.say(table.id, north, "And more")


def test_a_block_hides_the_writer_from_the_blocker_alone(client, table, north, east):
    Block.objects.create(by=north, blocked=east)
    talk.say(table.id, east, "Rude words")
    talk.say(table.id, north, "Kind words")
    assert "Rude words" not in page_for(client, table, north)
    chats = [Api(user).everything(f"tables/{table.id}/chat/?limit=1") for user in (north, east)]
    assert [[line["name"] for line in lines] for lines in chats] == [["north"], ["east", "north"]]


def test_a_deleted_account_leaves_its_lines_nameless_and_takes_its_note(client, table, north, east, south):
    Block.objects.create(by=north, blocked=south)
    talk.say(table.id, east, "Farewell")
    talk.set_note(table.id, east, "Mine")
    east.delete()
    assert "<b>Former player 2</b> <bdi>Farewell" in page_for(client, table, north)
    assert not Note.objects.exists()


def test_the_page_counts_what_was_said_since_i_last_read_or_spoke(client, table, north, east, monkeypatch):
    monkeypatch.setattr(chat, "LATEST_LINES", 2)

    def shown():
        return client.get(table.get_absolute_url()).context["chat"]

    for user, text in ((east, "One"), (north, "Two"), (east, "Three")):
        talk.say(table.id, user, text)
    assert ([line.text for line in shown().lines], shown().has_earlier) == (["Two", "Three"], True)
    assert shown().unanswered == 1
    move(table, north)
    assert shown().unanswered == 1
    # A mark never goes back, nor past the last line.
    for number in (999, 1):
        client.post(f"/tables/{table.id}/chat-read/", {"number": number})
        assert shown().unanswered == 0
    talk.say(table.id, east, "Four")
    assert client.post(f"/tables/{table.id}/chat-read/", {"number": "-4"}).status_code == 400
    assert shown().unanswered == 1


def test_a_note_is_in_nobody_elses_view_or_record(client, table, north, east):
    version = seen_by(table, east).version
    client.post(f"/tables/{table.id}/note/", {"text": "Save the\r\nKing\0"})
    assert seen_by(table, east).version == version
    assert Api(north).get(f"tables/{table.id}/note/").json() == {"text": "Save the\nKing"}
    assert Api(east).get(f"tables/{table.id}/note/").json() == {"text": ""}
    play.resign(table.id, east)
    assert "Save the" in page_for(client, table, north)
    assert "Save the" not in page_for(client, table, east) + client.get(f"/tables/{table.id}/record/").text


def test_the_api_sends_a_line_once_and_replaces_a_note(table, north):
    api, body = Api(north), {"text": "Hello", "key": "a"}
    first, again = (api.post(f"tables/{table.id}/chat/", body).json() for _ in range(2))
    assert api.everything(f"tables/{table.id}/chat/") == [first] == [again]
    assert api.everything(f"tables/{table.id}/chat/?cursor={'9' * 30}") == []
    for text in ("Plan", ""):
        api.put(f"tables/{table.id}/note/", {"text": text})
        assert api.get(f"tables/{table.id}/note/").json() == {"text": text}


def test_lines_from_before_the_start_keep_their_writers_through_leaving_and_shuffling(
    north, east, south, west
):
    table = open_table("suit-game", north, None, None, visibility="public", seating="random")
    lobby.join(table.id, east)
    talk.say(table.id, east, "Sorry, must go")
    talk.say(table.id, north, "Anyone?")
    lobby.leave(table.id, east)
    lobby.join(table.id, south)
    assert chat.latest(seen_by(table, south)).unanswered == 2
    talk.say(table.id, south, "Here")
    lobby.join(table.id, west)
    lines = chat.latest(seen_by(table, south)).lines
    assert [(line.name, line.mine) for line in lines] == [("east", False), ("north", False), ("south", True)]
    east.delete()
    assert chat.latest(seen_by(table, south)).lines[0].name == "Former player"


def test_someone_who_is_only_invited_is_not_in_the_chat(client, north, east):
    table = open_table("suit-game", north, east)
    talk.say(table.id, north, "Do come")
    assert "Do come" not in page_for(client, table, east)
    with pytest.raises(WrongStatus, match="Accept the invitation"):
        talk.say(table.id, east, "Maybe")
