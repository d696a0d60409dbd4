"""What the boards of the four smaller games show and offer, drawn straight from the rules."""

import re
from functools import partial
from html.parser import HTMLParser
from itertools import product
from random import Random

import pytest
from django.template.loader import render_to_string

from games.web.boards import BoardInput, assets_for
from games.web.boards.pieces import Face
from rules_engine import referee, registry
from rules_engine.chance import RandomChance

NAMES = ("north", "<east>", "south", "west")
SLUGS = ("kingdom-battle", "suit-game", "jocasta", "john-o-groats")
SET_UPS = [
    pytest.param(
        slug,
        players,
        {option.name: value for option, value in zip(game.options, values, strict=True)},
        id="-".join(map(str, (slug, players, *values))),
    )
    for slug, game in zip(SLUGS, map(registry.find, SLUGS), strict=True)
    for players in game.seat_counts
    for values in product(*(option.values for option in game.options))
]


class Drawn(HTMLParser):
    """One viewer's board: what its template was given, its HTML, and each element's attributes."""

    def __init__(self, position, me, open_hands=False, inputs_only=False):
        super().__init__()
        view, wording, seats = position.view(me), position.game.wording, range(position.players)
        moves = () if me is None or open_hands else position.legal_moves(me)
        self.scene = BoardInput(
            view=view,
            me=me,
            names=NAMES[: position.players],
            labels={move: wording.label(view, move) for move in moves},
            why_not=partial(wording.why_not, view),
            waiting_on=position.waiting_on,
            over=position.over,
            open_views=[position.view(seat) for seat in seats] if open_hands else (),
        )
        parts = assets_for(position.game.slug)
        self.board = parts.present(self.scene)
        self.html = render_to_string(parts.templates[0], {"view": view, "me": me, "board": self.board})
        self.elements = []
        # Most of a board is drawing, which is slow to parse.
        self.feed("".join(re.findall("<input[^>]*>", self.html)) if inputs_only else self.html)

    def handle_starttag(self, tag, attributes):
        self.elements.append(dict(attributes))

    def all(self, attribute):
        return [element[attribute] for element in self.elements if attribute in element]

    @property
    def offered(self):
        return [(e["value"], e["data-label"]) for e in self.elements if e.get("name") == "move"]


class Stacked(RandomChance):
    """These cards on top of the deck, or this number on every roll."""

    def __init__(self, cards="", roll=1):
        super().__init__(Random(1))
        self.cards, self.roll = cards.split(), roll

    def deck(self, cards):
        return (*self.cards, *(card for card in cards if card not in self.cards))

    def die(self):
        return self.roll


def positions(slug, players, options, seed=2):
    rng = Random(seed)
    chance = RandomChance(rng)
    position = referee.start(registry.find(slug), players, options, chance).position
    yield position
    while not position.over:
        seat = rng.choice(position.waiting_on)
        position = referee.play(position, seat, rng.choice(position.legal_moves(seat)), chance).position
        yield position


def after(slug, *moves, players=2, chance=None, **options):
    """Each move is made by the lowest seat that is awaited."""
    chance = chance or Stacked()
    position = referee.start(registry.find(slug), players, options, chance).position
    for move in moves:
        position = referee.play(position, position.waiting_on[0], move, chance).position
    return position


@pytest.mark.parametrize(("slug", "players", "options"), SET_UPS)
def test_every_legal_move_is_offered_exactly_once(slug, players, options):
    *running, _ = positions(slug, players, options)
    for position in running:
        drawn = Drawn(position, position.waiting_on[0], inputs_only=True)
        assert sorted(drawn.offered) == sorted(drawn.scene.labels.items())
        assert not drawn.all("checked")


@pytest.mark.parametrize(("slug", "players", "options"), SET_UPS)
def test_a_board_draws_for_everyone_and_offers_only_their_own_moves(slug, players, options):
    game = list(positions(slug, players, options))
    for position, me in product((game[len(game) // 2], game[-1]), (None, *range(players))):
        drawn = Drawn(position, me, open_hands=position.over)
        assert bool(drawn.offered) == (me in position.waiting_on)
        assert "&lt;east&gt;" in drawn.html and "<east>" not in drawn.html
        assert not drawn.all("style")
        ids = drawn.all("id")
        assert len(ids) == len(set(ids))
        assert {link[1:] for link in drawn.all("href") if link.startswith("#")} <= set(ids)


@pytest.mark.parametrize("number", range(1, 11))
def test_a_card_has_as_many_pips_as_its_number(number):
    assert len(set(Face(str(number), "clubs").pips)) == number


def battle(*moves, cards="7C KS AC 2H AH 3H 9D 4H AS 5H 6D 8H 9H", **options):
    """North is dealt 7C AC AH 9D AS and east KS 2H 3H 4H 5H. The 6D is turned up."""
    return after("kingdom-battle", *moves, chance=Stacked(cards), **options)


def test_a_battle_card_forecasts_what_it_would_do():
    position = battle("draw deck", "pass", "draw deck", "play KS", "draw deck")
    hand = Drawn(position, 0).board.hand
    forecasts = {play.offer.move: (play.place, play.forecast) for card in hand for play in card.plays}
    assert forecasts["play AC 1"] == (1, ("HP 20 → 15", "KP 5 → 0", "You lose 5 HP"))
    assert forecasts["play 9D"] == (0, ("KP 5 → 14",))
    assert forecasts["play AS"] == (0, ("Shield up",))
    assert forecasts["play AH 0"] == (0, ("No effect",))


def test_a_hand_over_the_limit_is_offered_for_discarding():
    drawn = Drawn(battle(*("draw deck", "pass") * 5), 0)
    assert [move for move, _ in drawn.offered] == [f"discard {card}" for card in drawn.scene.view.hand]
    assert len(drawn.offered) == 8


def test_a_spent_discard_says_why_it_cannot_be_taken():
    drawn = Drawn(battle("draw deck", "play 9D", spent_cards=True), 1)
    assert drawn.scene.why_not("draw discard") in drawn.all("data-why")


def test_a_rival_shows_only_the_cards_it_was_seen_to_take_until_hands_are_open():
    position = battle("draw discard", "pass")
    assert [face.name for face in Drawn(position, 1).board.sides[0].shown] == ["6 of Diamonds"]
    assert "7 of Clubs" not in Drawn(position, 1).html
    assert "7 of Clubs" in Drawn(position, 1, open_hands=True).html


@pytest.mark.parametrize("me", [1, None])
def test_a_sealed_card_looks_the_same_to_others_whatever_it_is(me):
    assert Drawn(after("suit-game", "play 2"), me).html == Drawn(after("suit-game", "play K"), me).html


def test_a_sealed_card_shows_to_its_chooser_and_once_hands_are_open():
    position = after("suit-game", "play K")
    assert "You have chosen the King of Spades" in Drawn(position, 0).html
    assert "north has chosen the King of Spades" in Drawn(position, 1, open_hands=True).html


@pytest.mark.parametrize(
    ("cards", "fates", "verdict"),
    [
        (
            "2 K 7",
            ["", "out", "won"],
            "The 2 knocked out the King. The 7 was the highest left: south took 3.",
        ),
        ("Q 5 4", ["won", "", ""], "The Queen was the highest: north took 3."),
        ("9 9 4", ["tied", "tied", ""], "A tie on the 9: nobody won the trick."),
    ],
)
def test_the_reveal_says_why_a_card_won(cards, fates, verdict):
    drawn = Drawn(after("suit-game", *(f"play {card}" for card in cards.split()), players=3), None)
    assert [played.fate for played in drawn.board.reveal.cards] == fates
    assert verdict in drawn.html


@pytest.mark.parametrize(("me", "corner"), [(0, "a1"), (1, "j10"), (None, "a1")])
def test_jocasta_is_turned_to_face_the_viewer(me, corner):
    squares = [
        counter.square for side in Drawn(after("jocasta"), me).board.sides for counter in side.counters
    ]
    assert [square.name for square in squares if (square.column, square.row) == (0, 9)] == [corner]


@pytest.mark.parametrize("movement", ["exact", "up-to"])
def test_each_of_my_pieces_can_be_picked_or_says_why_not(movement):
    position = after("jocasta", chance=Stacked(roll=2), movement=movement)
    drawn = Drawn(position, 0)
    picks = {element["value"] for element in drawn.elements if element.get("name") == "pick-piece"}
    assert picks == {move.split()[1] for move in position.legal_moves(0)}
    assert len(picks) + len(drawn.all("data-why")) == 20
    assert not Drawn(position, 1).all("data-why")


def test_john_o_groats_shows_the_cards_left_and_the_risk():
    assert Drawn(after("john-o-groats"), 0).html.count("playing-card") == 36
    drawn = Drawn(after("john-o-groats", *["roll"] * 6), 0)
    assert drawn.html.count("playing-card") == 30
    assert "1 in 6 to lose" in drawn.html
    assert drawn.scene.view.win_chances[0].exact in drawn.html
