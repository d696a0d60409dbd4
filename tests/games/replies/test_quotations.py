"""Replies that quote the real turn mail, as programs in several languages would. All are model-written."""

import re
import textwrap
from pathlib import Path

import pytest

from games.notices.email import choices
from games.replies import incoming, quoting
from games.replies.receiving import Disposition, receive
from tests.cast import move, seen_by, start_table
from tests.games.notices.email.outbox import html, letters, reply
from tests.games.replies.test_reading import meant, part
from tests.games.replies.test_replies import moves

SENDER = "Kingpost <kingpost@localhost>"
INTRODUCTIONS = [
    "",
    f"On Monday 7 January 2030, 09:05, {SENDER} wrote:",
    f"{SENDER} schrieb am Mo., 7.\nJan. 2030 um 09:05 Uhr:",
    f"Le lundi 7 janvier 2030 à 09:05,\n{SENDER} a écrit :",
    f"Lähettäjä: {SENDER}\nLähetetty: 7. tammikuuta 2030 9.05\nVastaanottaja: north\nAihe: Your turn",
    "보낸 사람: Kingpost\n날짜: 2030년 1월 7일",
    f"---- On Mon, 07 Jan 2030 09:05:00 +0000 {SENDER} wrote ----",
]


def quotations(letter):
    def wrapped(text):
        return "\n".join(textwrap.fill(line, 30, break_long_words=False) for line in text.splitlines())

    plain = [letter.body, wrapped(letter.body), quoting.html_as_text(html(letter))]
    return [*plain, *(textwrap.indent(text, "> ", lambda _: True) for text in plain)]


@pytest.mark.parametrize("game", ["suit-game", "kingdom-battle", "jocasta", "john-o-groats"])
def test_only_the_players_line_is_read_above_or_below_the_real_mail(replies_on, wait, north, east, game):
    start_table(game, north, east)
    wait(minutes=5)
    for quotation in quotations(letters(north)[0]):
        for introduction in INTRODUCTIONS:
            quoted = f"{introduction}\n\n{quotation}"
            found = [quoting.own_lines(text) for text in (f"7\n{quoted}", f"{quoted}\n7", f"7\n{quoted}\n3")]
            assert [*found, quoting.own_lines(quoted)] == [["7"], ["7"], ["7", "3"], []], quoted


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("samples/*.eml")), ids=lambda p: p.stem)
def test_each_sample_plays_its_move(path):
    assert meant(path.read_bytes()) == "play 7"


def test_a_greeting_in_any_language_is_passed_over_and_a_second_thought_is_not():
    played = [
        "Dzień dobry,\n7",
        "こんにちは、\n7",
        "Hej\n7\nHälsningar\nNorth\n070 123 45 3",
        "7\nVon meinem Handy",
    ]
    refused = ["7\nor 3", "7\nno wait, 3!", "7\nplay Q is better, do that", "Q,\n7", "7\nor 3?"]
    assert [meant(part(text)) for text in played + refused] == ["play 7"] * len(played) + [None] * len(
        refused
    )


def test_the_end_of_a_wrapped_quoted_line_is_not_a_move():
    assert incoming.read(part(f"> {'word ' * 14}[play\n7]\n> more\n")).lines == ()


def test_kingdom_battle_mail_names_players_and_takes_its_own_lines_back(replies_on, wait, north, east, south):
    table = start_table("kingdom-battle", north, east, south)
    for _ in range(200):
        seen = next(seen for user in (north, east, south) if (seen := seen_by(table, user)).my_turn)
        if aimed := choices.with_names(seen.choices, table.game, seen.table.names):
            break
        move(table, seen.seat.user, seen.choices[0].move)
    wait(minutes=5)
    letter = letters(seen.seat.user)[-1]
    assert not re.search(r"seat \d|play \w+ \d", letter.body + html(letter))

    def read(text):
        return choices.meaning(quoting.own_lines(text), seen.choices, table.game, aimed)

    listed = re.findall(r"^\d+\. .*", letter.body, re.MULTILINE)
    assert tuple(read(textwrap.fill(line, 50)).choice for line in listed) == seen.choices
    own_text, with_name = next(iter(aimed.items()))
    assert with_name in read(own_text[:-2]).doubt
    assert with_name in read(f"{own_text[:-2]} nobody").doubt
    assert read(own_text).choice.move == own_text
    assert receive(reply(letter, with_name)) is Disposition.PLAYED
    assert own_text in moves(table)[-2:]
