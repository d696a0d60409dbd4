"""All that one seat, or a spectator, knows. Field names are part of the public API."""

from dataclasses import dataclass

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
    # None for a spectator.
    seat: int | None
    players: int
    options: Variations
    round_number: int
    phase: Phase
    turn: int | None
    dealer: int
    gold: tuple[int, ...]
    # None in a round of a match, where `gold` is only what that round has paid.
    gold_to_win: int | None = GOLD_TO_WIN

    hand: Cards
    hand_sizes: tuple[int, ...]
    face_up: str
    face_up_fate: Fate
    charmed: bool
    calls: tuple[Call, ...]
    # The seats that have plagued, in order. If there are any, the deck holds the cards that the last one gave
    # up.
    plagued_by: Seats

    # The seat's own secrets: its discard as dealer, and the cards exchanged in its Plague.
    discard: str | None
    given_up: Cards
    received: Cards
    deck_size: int
    # The face-down deck, which only the last seat to plague knows. Empty for everyone else.
    known_deck: Cards

    crowner: int | None
    royals: str | None
    crusade: bool
    revolt: bool
    sitting_out: int | None

    battle: tuple[Play, ...]
    led_kingdom: str | None
    finished_battles: tuple[Battle, ...]
    battles_won: tuple[int, ...]
    # By seat, the kingdoms that it has failed to follow this round.
    lacks: tuple[tuple[str, ...], ...]

    # These two are kept when a new round is dealt.
    last_battle: Battle | None
    finished_rounds: tuple[RoundResult, ...]

    # The thefts and watches of the seat's own team. None for a spectator, or if Thief is off.
    ploys: Ploys | None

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
