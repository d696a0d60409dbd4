"""The reply reader, on mail laid out as the common programs lay it out, and on rubbish."""

from base64 import b64encode
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.notices.email import choices
from games.notices.email.envelope import SIGN_OFF
from games.perspective import Choice
from games.replies import incoming
from rules_engine import registry

GAME = registry.find("suit-game", 1)
HAND = [Choice(f"play {card}", f"Play the {name}") for card, name in [("A", "Ace"), ("3", "3"), ("7", "7")]]
HAND.append(Choice("play Q", "Play the Queen"))
OURS = f"It is your turn.\n\nYour choices:\n1. Play the Ace [play A]\n3. Play the 3 [play 3]\n{SIGN_OFF}\n"
QUOTED = "".join(f"> {line}\n" for line in OURS.splitlines())
OURS_HTML = OURS.replace("\n", "<br>")
ADDRESS = "play+k2034abc@example.org"
WROTE = f"On Mon, 7 Jan 2030 at 09:05, Kingpost <\n{ADDRESS}> wrote:\n\n"
HEADERS = "From: Kingpost <kingpost@example.org>\nSent: 07 January 2030 09:05\nTo: north\nSubject: Turn\n\n"


def part(text, kind="plain", charset="utf-8", written_as=None):
    body = b64encode(text.encode(written_as or charset))
    return (
        f"Content-Type: text/{kind}; charset={charset}\nContent-Transfer-Encoding: base64\n\n".encode() + body
    )


def multipart(kind, *parts):
    pieces = b"".join(f"\n--{kind}\n".encode() + piece for piece in parts)
    return f"Content-Type: multipart/{kind}; boundary={kind}\n".encode() + pieces + f"\n--{kind}--\n".encode()


GMAIL_HTML = (
    '<div dir="ltr">MOVE<br clear="all"><div class="gmail_signature"><div>North</div>1</div></div><br>'
    '<div class="gmail_quote gmail_quote_container"><div class="gmail_attr">Kingpost wrote:<br></div>'
    f'<blockquote class="gmail_quote"><div>{OURS_HTML}</div></blockquote></div>'
)
PLAIN = {
    "gmail": f"MOVE\n\n{WROTE}{QUOTED}\n\n-- \nNorth\n1\n",
    "gmail, no gap": f"MOVE\n{WROTE}{QUOTED}",
    "gmail, below": f"{WROTE}{QUOTED}\nMOVE\n",
    "german, below": f"Am Mo., 7. Jan. 2030 um 09:05 Uhr schrieb Kingpost <\n{ADDRESS}>:\n\n{QUOTED}\nMOVE",
    "japanese, below": f"2030年1月7日(月) 9:05 Kingpost <{ADDRESS}>:\n{QUOTED}MOVE",
    "outlook": f"MOVE\r\n\r\nGet Outlook for iOS<https://example.org>\r\n{'_' * 32}\r\n{HEADERS}{OURS}",
    "outlook, desktop": f"MOVE\n\n \n\n{HEADERS}{OURS}",
    "outlook, below": f"\n-----Original Message-----\n{HEADERS}{OURS}\nMOVE\n",
    "apple": f"MOVE\nSent from my iPhone\n\n> On 7 Jan 2030, at 09:05, Kingpost wrote:\n> \n> \ufeff{QUOTED}",
    "apple, below": f"\n\nSent from my iPhone\n\n> On 7 Jan 2030, Kingpost wrote:\n{QUOTED}\n\ufeffMOVE",
    "thunderbird, inline": "On 07/01/2030 09:05, Kingpost wrote:\n> Your choices:\nMOVE\n> 1. Play the Ace\n",
    "a letter": f"Hi Kingpost,\n\nMOVE\n\nBest wishes\nNorth\n01632 960001\n\n{WROTE}{QUOTED}",
}
HTML = {
    "gmail": GMAIL_HTML,
    "outlook": "<html><head><style>p {margin:0}</style></head><body><div>MOVE&nbsp;</div>"
    '<div id="Signature">North</div><div id="appendonsend"></div><hr><div id="divRplyFwdMsg"><b>From:</b> '
    f"Kingpost</div><div>{OURS_HTML}</div></body></html>",
    "outlook, desktop": "<!--[if gte mso 9]><xml>1</xml><![endif]--><p class=MsoNormal><span>MOVE<o:p></o:p>"
    f'</span></p><div style="border-top:solid"><p><b>From:</b> Kingpost<br></p></div>{OURS_HTML}',
    "apple": '<body dir="auto">MOVE<br id="lineBreakAtBeginningOfSignature"><div>Sent from my iPhone</div>'
    f'<div><blockquote type="cite">On Monday Kingpost wrote:<br></blockquote></div><blockquote>{OURS_HTML}',
    "apple, below": f'<div><blockquote type="cite"><div>{OURS_HTML}</div></blockquote></div>MOVE',
}
LAYOUTS = [pytest.param(text, "plain", id=name) for name, text in PLAIN.items()]
LAYOUTS += [pytest.param(text, "html", id=f"{name} (html)") for name, text in HTML.items()]


def meant(raw):
    choice = choices.meaning(incoming.read(raw).lines, HAND, GAME).choice
    return choice and choice.move


@pytest.mark.parametrize(("layout", "kind"), LAYOUTS)
def test_the_players_own_line_is_found_and_nothing_quoted_is_played(layout, kind):
    found = [meant(part(layout.replace("MOVE", written), kind)) for written in ("7", "play q", "")]
    assert found == ["play 7", "play Q", None]


@pytest.mark.parametrize(
    ("charset", "written_as", "text"),
    [
        ("utf-16", None, "play Q"),
        ("iso-8859-1", "cp1252", "\u201cplay\xa0Q\u201d"),
        ("iso-2022-jp", None, "\uff18"),
        ("koi8-r", None, "8\n\nЮж"),
        ("no-such-charset", "ascii", "8"),
        ("zlib", "ascii", "8"),
    ],
)
def test_any_charset_is_read(charset, written_as, text):
    assert meant(part(text, charset=charset, written_as=written_as)) == "play Q"


def test_attachments_and_forwarded_mail_are_not_read():
    others = b"Content-Disposition: attachment\n\n1", b"Content-Type: message/rfc822\n\nSubject: x\n\n3"
    own = multipart("alternative", part(" "), part("<p>7</p>", "html"))
    assert meant(multipart("mixed", *others, own)) == "play 7"


def test_a_move_may_be_written_in_many_ways():
    ways = ["8", "8.", "#8", "no. 8", "Q", "*play Q*", "Play the Queen!", "play q, please", "8\nplay Q"]
    ways += ["8. Play the Queen [play Q]", "8) play Q"]
    assert {way: meant(part(way)) for way in ways} == dict.fromkeys(ways, "play Q")


def test_a_doubtful_reply_is_no_move():
    ways = [
        "2",
        "0",
        "3 or 7",
        "3\n7",
        "not 3",
        "3?",
        "-3",
        "3.7",
        "1. Play the Queen",
        "Well\n3",
        "9" * 5000,
    ]
    assert {way: meant(part(way)) for way in ways} == dict.fromkeys(ways)


def test_a_numbered_card_keeps_its_number():
    assert list(choices.numbered(HAND)) == [1, 3, 7, 8]


def test_absurd_mail_is_read_as_nothing():
    nested = b"".join(b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(1100))
    broken = [nested, b"From: " + b"(" * 5000 + b"\n\n", part("<![x[<div>", "html"), b""]
    assert [meant(raw) for raw in broken] == [None] * 4


def assert_harmless(raw):
    mail = incoming.read(raw)
    meaning = choices.meaning(mail.lines, HAND, GAME)
    assert meaning.choice in HAND or meaning.doubt or meaning.illegal
    assert "".join([mail.sender, mail.message_id, meaning.doubt, meaning.illegal, *mail.lines]).isprintable()


def test_damaged_mail_never_raises():
    rng = Random(1)
    top = b"From: =?utf-8?q?N=C3=B6rth?= <north@example.org>\nMessage-ID: <a@example.org>\n"
    whole = top + multipart("alternative", b"\n" + PLAIN["gmail"].encode(), part(GMAIL_HTML, "html"))
    splinters = [b"\x00", b"\xff", b"\n", b"\r", b"=?", b'"', b";", b"*=", b"*0*=x'y'%", b"<![", b"(", b""]
    for _ in range(600):
        raw = bytearray(whole)
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(rng.choice([150, len(raw)]))
            raw[at : at + rng.randint(0, 3)] = rng.choice(splinters)
        assert_harmless(bytes(raw))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(), st.sampled_from(["plain", "html"]), st.sampled_from(["utf-8", "utf-7", "unicode_escape"]))
def test_any_text_is_a_choice_or_a_printable_doubt(text, kind, charset):
    assert_harmless(part(text, kind, charset, written_as="utf-8"))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.sampled_from(["1", "play Q"]) | st.text()))
def test_quoted_text_is_never_a_move(lines):
    assert meant(part("".join(f"> {line}\n" for line in "\n".join(lines).splitlines()))) is None
