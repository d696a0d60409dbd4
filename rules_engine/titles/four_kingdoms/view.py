"""All that one seat, or a spectator, knows. Field names are part of the public API."""

from dataclasses import dataclass
from typing import Annotated

from rules_engine.protocol import Seats
from rules_engine.titles.four_kingdoms.battles import led_kingdom
from rules_engine.titles.four_kingdoms.cards import KINGDOM_OF, KINGDOMS, Cards
from rules_engine.titles.four_kingdoms.state import (
    GOLD_TO_WIN,
    Battle,
    Call,
    Fate,
    Phase,
    Play,
    Ploys,
    RoundResult,
    State,
    Variations,
    battles_won,
    next_number,
    team_of,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    seat: Annotated[int | None, "The viewer's seat. Null for a spectator."]
    players: Annotated[int, "3, or 4 with seats 0 and 2 against 1 and 3."]
    options: Annotated[Variations, "The variations in play."]
    round_number: Annotated[int, "The round, from 1."]
    phase: Annotated[Phase, "What the round is waiting for."]
    turn: Annotated[int | None, "The seat to move. Null once play is over."]
    dealer: Annotated[int, "The seat that dealt this round."]
    gold: Annotated[tuple[int, ...], "By seat. Partners both show their team's gold."]
    gold_to_win: Annotated[
        int | None, "Null in a round of a match, where `gold` is only what that round paid."
    ] = GOLD_TO_WIN

    hand: Annotated[Cards, "The viewer's cards, such as `red-king` and `wizard`. Empty for a spectator."]
    hand_sizes: Annotated[tuple[int, ...], "By seat, how many cards it holds."]
    face_up: Annotated[str, "The card turned up at the deal. The first pass may crown only its kingdom."]
    face_up_fate: Annotated[
        Fate, "Whether that card is on offer, was taken by the dealer, or was turned down."
    ]
    charmed: Annotated[bool, "Whether the Wizard was turned up first, and so went to the dealer."]
    calls: Annotated[tuple[Call, ...], "What has been said this round, in order."]
    plagued_by: Annotated[Seats, "The seats that have plagued, in order. The deck is what the last gave up."]

    discard: Annotated[str | None, "The card that the viewer put away as dealer, or null."]
    given_up: Annotated[Cards, "The cards that the viewer gave up in its own Plague this round."]
    received: Annotated[Cards, "The cards that the viewer received in its own Plague this round."]
    deck_size: Annotated[int, "How many cards the face-down deck holds."]
    known_deck: Annotated[Cards, "The face-down deck, for the last seat to plague. Empty for everyone else."]

    crowner: Annotated[int | None, "The seat that crowned or revolted. Null until one has."]
    royals: Annotated[str | None, "The crowned kingdom. Null before a crowning, and in a revolt."]
    crusade: Annotated[bool, "Whether the crowner fights alone."]
    revolt: Annotated[bool, "Whether this round is played with no royals."]
    sitting_out: Annotated[int | None, "The crowner's partner in a crusade. Otherwise null."]

    battle: Annotated[tuple[Play, ...], "The cards of the present battle, in the order played."]
    led_kingdom: Annotated[str | None, "The kingdom to follow. Null before a lead, and after a led Wizard."]
    finished_battles: Annotated[tuple[Battle, ...], "This round's earlier battles, in order."]
    battles_won: Annotated[tuple[int, ...], "By seat, the battles that it has won this round."]
    lacks: Annotated[
        tuple[tuple[str, ...], ...], "By seat, the kingdoms that it has failed to follow this round."
    ]

    last_battle: Annotated[Battle | None, "The latest finished battle, even if a new round has been dealt."]
    finished_rounds: Annotated[tuple[RoundResult, ...], "The score sheet, the first round first."]

    ploys: Annotated[Ploys | None, "The thefts and watches of the viewer's team. Null if it has none to see."]

    @property
    def last_round(self) -> RoundResult | None:
        return self.finished_rounds[-1] if self.finished_rounds else None

    @property
    def played(self) -> tuple[Play, ...]:
        """Every card played this round, in order."""
        return (*(play for battle in self.finished_battles for play in battle.plays), *self.battle)

    def thefts_shown(self, team: Seats) -> int:
        """How many of a team's thefts have come to light, caught or not."""
        return sum(1 for result in self.finished_rounds if result.dealer in team and result.theft)


def view(state: State, seat: int | None) -> View:
    plagued_by = tuple(swap.seat for swap in state.swaps)
    own_swap = next((swap for swap in state.swaps if swap.seat == seat), None)
    return View(
        seat=seat,
        players=state.players,
        options=state.options,
        round_number=next_number(state) - (state.phase is Phase.OVER),
        phase=state.phase,
        turn=state.turn,
        dealer=state.dealer,
        gold=state.gold,
        gold_to_win=state.gold_to_win,
        hand=() if seat is None else state.hands[seat],
        hand_sizes=tuple(map(len, state.hands)),
        face_up=state.face_up,
        face_up_fate=state.face_up_fate,
        charmed=state.charmed,
        calls=state.calls,
        plagued_by=plagued_by,
        discard=state.discard if seat == state.dealer else None,
        given_up=own_swap.given_up if own_swap else (),
        received=own_swap.received if own_swap else (),
        deck_size=len(state.deck),
        known_deck=state.deck if plagued_by[-1:] == (seat,) else (),
        crowner=state.crowner,
        royals=state.royals,
        crusade=state.sitting_out is not None,
        revolt=state.crowner is not None and state.royals is None,
        sitting_out=state.sitting_out,
        battle=state.battle,
        led_kingdom=led_kingdom(state.battle),
        finished_battles=state.finished_battles,
        battles_won=battles_won(state),
        lacks=_lacks(state),
        last_battle=state.last_battle,
        finished_rounds=state.finished_rounds,
        ploys=state.ploys[team_of(seat)] if state.options.thief and seat is not None else None,
    )


def _lacks(state: State) -> tuple[tuple[str, ...], ...]:
    shown: list[set[str]] = [set() for _ in state.hands]
    for plays in (*(battle.plays for battle in state.finished_battles), state.battle):
        led = led_kingdom(plays)
        for play in plays:
            if led and KINGDOM_OF[play.card] != led:
                shown[play.seat].add(led)
    return tuple(tuple(sorted(kingdoms, key=KINGDOMS.index)) for kingdoms in shown)
