"""The Four Kingdoms board: who sits where, what lies on the table, and the moves on offer."""

from dataclasses import dataclass, replace
from functools import cache

from django.template.loader import render_to_string
from django.templatetags.static import static

from games.web.boards import BoardInput
from games.web.boards import four_kingdoms_rounds as round_ends
from games.web.boards.players import Player
from rules_engine.phrases import listing
from rules_engine.titles.four_kingdoms.battles import best_play
from rules_engine.titles.four_kingdoms.cards import KINGDOM_OF, KINGDOMS, RANK_OF, WIZARD, card_name
from rules_engine.titles.four_kingdoms.state import Phase, RoundResult, sides, team_of
from rules_engine.titles.four_kingdoms.view import View

# Clockwise from the viewer, as play goes.
PLACES = {3: ("bottom", "left", "right"), 4: ("bottom", "left", "top", "right")}
# Partners whose names together are longer than this are called a side.
LONGEST_SIDE = 26

interlude = round_ends.interlude


@dataclass(frozen=True)
class Card:
    name: str
    # The kingdom and the rank are both "wizard" for the Wizard, which has neither.
    kingdom: str
    rank: str
    # From 1 for a Peasant to 6 for a King.
    number: int | None
    royal: bool

    @property
    def picture(self) -> str:
        return picture(self)


@cache
def picture(card: Card | None) -> str:
    """A card's markup, or a back's. It is rendered once, because a template for each card is slow."""
    art = static("kingpost/boards/four-kingdoms.svg")
    return render_to_string("boards/four-kingdoms/card.html", {"card": card, "art": art})


@dataclass(frozen=True)
class Played:
    card: Card
    player: str
    best: bool


@dataclass(frozen=True)
class Chair:
    place: str
    name: str
    partner: bool
    awaited: bool
    dealer: bool
    crowner: bool
    says: tuple[str, ...]
    battles: int
    # None for a card that is face down.
    cards: tuple[Card | None, ...]
    played: Played | None
    player: Player | None = None

    @property
    def apart_from_play(self) -> "Chair":
        """The played card is drawn in the middle. Without it, the chair has more often been drawn before."""
        return replace(self, played=None)

    @property
    def fan(self) -> list[str]:
        return [picture(card) for card in self.cards]


@dataclass(frozen=True)
class Side:
    name: str
    # What to call it where there is little room.
    short_name: str
    gold: int
    coins: tuple[bool, ...]
    battles: int
    # What it had before the round that the summary is about.
    gold_before: int = 0


@dataclass(frozen=True)
class Offer:
    """A move. It has a `label` if it is legal, and otherwise may have a `why`."""

    move: str
    label: str
    why: str = ""
    text: str = ""
    kingdom: str = ""
    card: Card | None = None


@dataclass(frozen=True)
class Round:
    result: RoundResult
    crowner: str
    earners: str
    gold: int


@dataclass(frozen=True)
class Board:
    speaking: bool
    # Who won the battle that lies on the table, if it is over.
    victor: str
    chairs: list[Chair]
    sides: tuple[Side, ...]
    face_up: Card
    crowner: str
    last_battle: tuple[Played, ...]
    rounds: list[Round]
    hand: list[Offer]
    calls: list[Offer]
    crusades: list[Offer]
    plague: bool
    ploy: Offer | None
    back: str = ""
    # The round is over, and the next is not dealt.
    closed: bool = False
    # The cards are dealt, and the viewer has not spoken yet.
    fresh: bool = False
    summary: round_ends.Summary | None = None
    # Where the cards on the table are swept to, once their battle is won.
    swept_to: str = ""


def present(scene: BoardInput) -> Board:
    view: View = scene.view
    plague = any(move.startswith("plague ") for move in scene.labels)
    calls = _calls(scene, view)
    speaking = view.crowner is None and not scene.over
    won = view.last_battle if _lies_won(view) else None
    return Board(
        speaking=speaking,
        victor=_name(scene, won.winner) if won else "",
        chairs=[_chair(scene, view, place, steps) for steps, place in enumerate(PLACES[view.players])],
        sides=tuple(_sides(scene, view)),
        face_up=card_face(view.face_up, view.royals),
        crowner="" if view.crowner is None else _name(scene, view.crowner),
        last_battle=tuple(_last_battle(scene, view)),
        rounds=[_round(scene, result) for result in view.finished_rounds],
        hand=[_held(scene, view, card) for card in view.hand],
        calls=calls,
        crusades=_crusades(scene, calls),
        plague=plague,
        ploy=_ploy(scene, view),
        back=picture(None),
        closed=round_ends.is_closed(view),
        fresh=speaking and all(call.seat != scene.me for call in view.calls),
        summary=round_ends.summary(scene),
        swept_to=PLACES[view.players][(won.winner - (scene.me or 0)) % view.players] if won else "",
    )


def card_face(card: str, royals: str | None = None) -> Card:
    kingdom = KINGDOM_OF[card]
    if kingdom is None:
        return Card(card_name(card), WIZARD, WIZARD, None, royal=False)
    return Card(card_name(card), kingdom, card.partition("-")[2], RANK_OF[card] + 1, kingdom == royals)


def _name(scene: BoardInput, seat: int) -> str:
    return "you" if seat == scene.me else scene.names[seat]


def _names(scene: BoardInput, seats: tuple[int, ...]) -> str:
    others = [scene.names[seat] for seat in seats if seat != scene.me]
    return listing(["You", *others] if scene.me in seats else others)


def _chair(scene: BoardInput, view: View, place: str, steps: int) -> Chair:
    seat = ((scene.me or 0) + steps) % view.players
    cards: tuple[Card | None, ...] = (None,) * view.hand_sizes[seat]
    if scene.open_views:
        cards = tuple(card_face(card, view.royals) for card in scene.open_views[seat].hand)
    return Chair(
        place=place,
        name=scene.names[seat],
        partner=place == "top" and scene.me is not None,
        awaited=seat in scene.waiting_on,
        dealer=seat == view.dealer,
        crowner=seat == view.crowner,
        says=tuple(_says(view, seat)),
        battles=view.battles_won[seat],
        cards=() if seat == scene.me else cards,
        played=_played(scene, view, seat),
        player=scene.player(seat),
    )


def _says(view: View, seat: int) -> list[str]:
    if seat == view.sitting_out:
        return ["sits out"]
    if view.crowner is not None:
        return ["crusade"] if view.crusade and seat == view.crowner else []
    second_pass = view.phase is Phase.SECOND_PASS
    passed = any(
        (call.seat, call.kind, call.second_pass) == (seat, "pass", second_pass) for call in view.calls
    )
    said = {"plague": seat in view.plagued_by, "pass": passed}
    return [word for word, did in said.items() if did]


def _lies_won(view: View) -> bool:
    """Whether a finished battle is still on show. It stays until the next lead, so its last card is seen."""
    return not view.battle and any(view.battles_won)


def _played(scene: BoardInput, view: View, seat: int) -> Played | None:
    plays = view.last_battle.plays if view.last_battle and _lies_won(view) else view.battle
    for play in plays:
        if play.seat == seat:
            best = play == best_play(plays, view.royals)
            return Played(card_face(play.card, view.royals), _name(scene, seat), best)
    return None


def _last_battle(scene: BoardInput, view: View) -> list[Played]:
    battle = view.last_battle
    if battle is None or _lies_won(view):
        return []
    return [Played(card_face(p.card), _name(scene, p.seat), p.seat == battle.winner) for p in battle.plays]


def _sides(scene: BoardInput, view: View) -> list[Side]:
    """The viewer's own comes first."""
    found = []
    for seats in sorted(sides(view.players), key=lambda seats: scene.me not in seats):
        name, gold = _names(scene, seats), view.gold[seats[0]]
        short_name = scene.names[seats[0]] if scene.me is None else "Us" if scene.me in seats else "Them"
        if seats[1:] and scene.me is not None and len(name) > LONGEST_SIDE:
            name = "Your side" if scene.me in seats else "Their side"
        coins = tuple(coin < gold for coin in range(view.gold_to_win or 0))
        battles = sum(view.battles_won[seat] for seat in seats)
        earned = view.last_round.gold_won[seats[0]] if view.last_round else 0
        found.append(Side(name, short_name, gold, coins, battles, gold - earned))
    return found


def _round(scene: BoardInput, result: RoundResult) -> Round:
    earners = tuple(seat for seat, gold in enumerate(result.gold_won) if gold)
    return Round(result, _name(scene, result.crowner), _names(scene, earners), max(result.gold_won))


def _offer(
    scene: BoardInput, move: str, text: str = "", kingdom: str = "", card: Card | None = None
) -> Offer:
    label = scene.labels.get(move, "")
    why = "" if label or scene.over else scene.why_not(move)
    return Offer(move, label, why, text, kingdom, card)


def _held(scene: BoardInput, view: View, card: str) -> Offer:
    verb = "discard" if view.phase is Phase.DISCARD else "play"
    return _offer(scene, f"{verb} {card}", text=card, card=card_face(card, view.royals))


def _calls(scene: BoardInput, view: View) -> list[Offer]:
    if not any(move.startswith("crown ") for move in scene.labels):
        return []
    calls = [_offer(scene, f"crown {k}", k, k) for k in KINGDOMS if f"crown {k}" in scene.labels]
    last = "revolt" if "revolt" in scene.labels else "pass"
    return [*calls, _offer(scene, last, last.capitalize())]


def _crusades(scene: BoardInput, calls: list[Offer]) -> list[Offer]:
    moves = ((f"{call.move} crusade", call) for call in calls)
    return [_offer(scene, move, call.text, call.kingdom) for move, call in moves if move in scene.labels]


def _ploy(scene: BoardInput, view: View) -> Offer | None:
    if view.ploys is None or scene.me is None or scene.over:
        return None
    ploys = view.ploys
    if team_of(scene.me) == team_of(view.dealer):
        text = f"Steal ({ploys.thefts_left} left)" if ploys.stolen_by is None else "Stealing"
        ploy = _offer(scene, "steal", text)
    else:
        text = f"Watch ({ploys.watches_left} left)" if ploys.watched_by is None else "Watching"
        ploy = _offer(scene, "watch", text)
    return ploy if ploy.label or ploy.why else None
