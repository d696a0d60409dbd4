"""Builds a full state from one seat's view, by dealing the unseen cards at random to places where they could
be.
"""

from collections.abc import Sequence
from random import Random

from rules_engine.protocol import Seats
from rules_engine.titles.four_kingdoms.cards import (
    DECK,
    KINGDOM_OF,
    KINGDOMS,
    WIZARD,
    Cards,
    in_order,
    without,
)
from rules_engine.titles.four_kingdoms.scatter import Places, Room, scatter
from rules_engine.titles.four_kingdoms.state import (
    PLOYS_A_GAME,
    Fate,
    Phase,
    Ploys,
    State,
    Swap,
    Theft,
    sides,
)
from rules_engine.titles.four_kingdoms.view import View

# A *place* is somewhere that unseen cards can be. Places 0 to 3 are the seats' hands.
DECK_PLACE, DISCARD_PLACE = 4, 5
# The probability of assuming that a team has secretly stolen or watched this round, if it was able to.
_PLOY_CHANCE = 0.25


def imagine(view: View, rng: Random) -> State:
    room = room_of(view)
    piles = scatter(whereabouts(view, room), room, rng)
    hands = tuple(view.hand if seat == view.seat else in_order(piles[seat]) for seat in range(view.players))
    deck = in_order(piles[DECK_PLACE])
    discard = piles[DISCARD_PLACE][0] if piles[DISCARD_PLACE] else view.discard
    return State(
        players=view.players,
        options=view.options,
        gold=view.gold,
        gold_to_win=view.gold_to_win,
        first_round=view.round_number - len(view.finished_rounds) + (view.phase is Phase.OVER),
        finished_rounds=view.finished_rounds,
        last_battle=view.last_battle,
        ploys=tuple(_ploys(view, team, rng) for team in sides(4)) if view.options.thief else (),
        dealer=view.dealer,
        phase=view.phase,
        turn=view.turn,
        hands=hands,
        deck=deck,
        face_up=view.face_up,
        face_up_fate=view.face_up_fate,
        charmed=view.charmed,
        calls=view.calls,
        swaps=_swaps(view, hands, deck, discard, rng),
        discard=discard,
        crowner=view.crowner,
        royals=view.royals,
        sitting_out=view.sitting_out,
        battle=view.battle,
        finished_battles=view.finished_battles,
    )


def room_of(view: View) -> Room:
    """How many unseen cards each place holds."""
    room = [0] * (DISCARD_PLACE + 1)
    for seat, size in enumerate(view.hand_sizes):
        room[seat] = 0 if seat == view.seat else size
    room[DECK_PLACE] = view.deck_size
    taken_for_good = view.face_up_fate is Fate.TAKEN and view.phase is not Phase.DISCARD
    room[DISCARD_PLACE] = int(taken_for_good and view.dealer not in (view.seat, view.sitting_out))
    return tuple(room)


def whereabouts(view: View, room: Room) -> dict[str, Places]:
    """For each card that is out of sight, the places where it could be."""
    in_sight = {*view.hand, view.discard, *(play.card for play in view.played)}
    if view.face_up_fate is not Fate.TAKEN:
        in_sight.add(view.face_up)
    lacks = dict(enumerate(view.lacks))
    by_kingdom = {
        kingdom: tuple(
            place for place, size in enumerate(room) if size and kingdom not in lacks.get(place, ())
        )
        for kingdom in (*KINGDOMS, None)
    }
    allowed = {card: by_kingdom[KINGDOM_OF[card]] for card in DECK if card not in in_sight}
    for card, places in _traced(view).items():
        if card in allowed:
            allowed[card] = tuple(place for place in allowed[card] if place in places)
    return allowed


def _traced(view: View) -> dict[str, Places]:
    """For each card that the viewer saw earlier and no longer sees, the places where it can be now."""
    with_dealer = (view.dealer, DISCARD_PLACE)
    traced: dict[str, Places] = {view.face_up: with_dealer}
    if view.charmed:
        traced[WIZARD] = with_dealer + _after_plague(view, view.dealer)
    return traced | dict.fromkeys(view.given_up, _after_plague(view, view.seat))


def _after_plague(view: View, seat: int | None) -> Places:
    """Where the cards that a seat gave up in its Plague can be now.

    They stay in the deck until another seat plagues. That seat keeps them, since it cannot plague twice,
    unless it is the dealer and discards one.
    """
    if seat not in view.plagued_by:
        return ()
    heir = (*view.plagued_by, DECK_PLACE)[view.plagued_by.index(seat) + 1]
    return (heir, DISCARD_PLACE) if heir == view.dealer else (heir,)


def _swaps(
    view: View, hands: Sequence[Cards], deck: Cards, discard: str | None, rng: Random
) -> tuple[Swap, ...]:
    """Invent Plague swaps that lead to these hands, so that the other seats' views are consistent too."""
    decks = []
    for before, seat in zip((None, *view.plagued_by), view.plagued_by, strict=False):
        if seat == view.seat:
            decks.append(view.received)
        elif before is not None and before == view.seat:
            decks.append(view.given_up)
        else:
            held = hands[seat] + tuple(play.card for play in view.played if play.seat == seat)
            if seat == view.dealer and discard:
                held += (discard,)
            decks.append(_received(view, seat, without(held, view.face_up), rng))
    return tuple(map(Swap, view.plagued_by, (*decks[1:], deck), decks))


def _received(view: View, seat: int, held: Cards, rng: Random) -> Cards:
    """Which of the cards that a seat held after its Plague came from the deck."""
    if not view.charmed or WIZARD not in held:
        return in_order(rng.sample(held, view.deck_size))
    # The Wizard began with the dealer, and reaches another seat only through the deck.
    certain = () if seat == view.dealer else (WIZARD,)
    return in_order((*rng.sample(without(held, WIZARD), view.deck_size - len(certain)), *certain))


def _ploys(view: View, team: Seats, rng: Random) -> Ploys:
    if view.ploys and view.seat in team:
        return view.ploys
    guarded = [result.theft for result in view.finished_rounds if result.dealer not in team]
    thefts_left = PLOYS_A_GAME - view.thefts_shown(team)
    watches_left = PLOYS_A_GAME - guarded.count(Theft.CAUGHT)
    # In any round without a theft, the team may have used up a watch in secret.
    watches_left -= rng.randint(0, min(watches_left, guarded.count(None)))
    if view.phase is not Phase.OVER and rng.random() < _PLOY_CHANCE:
        if view.dealer in team and thefts_left:
            return Ploys(thefts_left - 1, watches_left, stolen_by=rng.choice(team))
        if view.dealer not in team and watches_left:
            return Ploys(thefts_left, watches_left - 1, watched_by=rng.choice(team))
    return Ploys(thefts_left, watches_left)
