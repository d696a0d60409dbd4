"""Builds a *trial* for each move: a function that plays the move out in one sampled deal."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from rules_engine.titles.four_kingdoms.bots.bidding import Bidding
from rules_engine.titles.four_kingdoms.bots.bitmasks import plain, ranking
from rules_engine.titles.four_kingdoms.bots.field import Field, Spot, field_of
from rules_engine.titles.four_kingdoms.bots.inference import battles_so_far
from rules_engine.titles.four_kingdoms.bots.payoffs import Payoffs
from rules_engine.titles.four_kingdoms.bots.rollouts import roll_out, usual_card, usual_discard
from rules_engine.titles.four_kingdoms.bots.solver import solve
from rules_engine.titles.four_kingdoms.cards import KINGDOMS
from rules_engine.titles.four_kingdoms.state import Phase
from rules_engine.titles.four_kingdoms.view import View

# Takes the hands and the deck as plain masks, and returns the move's payoff.
Trial = Callable[[list[int], int], float]
# What each final tally of a round with this `Field` is worth.
Scoring = Callable[[Field], Mapping[int, float]]

# Work is counted in cards rolled out. These are the costs, in that unit, of simulating the bidding and of
# solving a deal (by cards in hand).
_BIDDING_WORK = 16
_SOLVING_WORK = (0, 0, 20, 150, 1500)


@dataclass(frozen=True, slots=True)
class Trials:
    by_move: dict[str, Trial]
    # The work of one trial.
    work: int
    # The move that the rollout policy would make.
    usual: str | None = None


def trials(
    view: View, speaking: Bidding, moves: Sequence[str], solved_from: int, scoring: Scoring | None = None
) -> Trials:
    """The trials for these moves. With `solved_from` cards in hand or fewer (at most 4), they use the solver
    too. By default they give the seat's `Payoffs`.
    """
    assert view.seat is not None
    scoring = scoring or partial(Payoffs, gold=view.gold, seat=view.seat, gold_to_win=view.gold_to_win)
    if view.phase in (Phase.BATTLE, Phase.DISCARD):
        return _card_trials(view, view.seat, moves, solved_from, scoring)
    return _call_trials(view, view.seat, speaking, moves, scoring)


def _card_trials(view: View, seat: int, moves: Sequence[str], solved_from: int, scoring: Scoring) -> Trials:
    field, (*_, spot) = battles_so_far(view)
    order, payoffs = field.ranking, scoring(field)
    ranked, hand = order.ranked, order.ranked(plain(view.hand))
    solved = len(view.hand) <= solved_from

    def trial(card: int, then: Spot, plain_hands: list[int], deck: int) -> float:
        hands = list(map(ranked, plain_hands))
        hands[seat] ^= card
        if not solved:
            return payoffs[roll_out(field, then, hands)]
        # The solver assumes that everyone sees all hands, and the rollout that nobody plans ahead. Real play
        # lies in between, so take the average.
        return (solve(field, then, hands, payoffs, seat) + payoffs[roll_out(field, then, hands)]) / 2

    cards = {move: order.bit[move.split()[1]] for move in moves}
    playing = view.phase is Phase.BATTLE
    usual = usual_card(field, spot, hand) if playing else usual_discard(order, hand)
    return Trials(
        {
            move: partial(trial, card, field.after(spot, card) if playing else spot)
            for move, card in cards.items()
        },
        work=sum(view.hand_sizes) + (_SOLVING_WORK[len(view.hand)] if solved else 0),
        usual=next((move for move, card in cards.items() if card == usual), None),
    )


def _call_trials(view: View, seat: int, speaking: Bidding, moves: Sequence[str], scoring: Scoring) -> Trials:
    turn = sum(call.kind == "pass" for call in view.calls)

    @cache
    def staged(field: Field, first_pass: bool) -> tuple[int, Spot, Mapping[int, float]]:
        face_up = field.ranking.bit[view.face_up]
        opening = field.opening(view.dealer, 0 if first_pass else face_up)
        return face_up, opening, scoring(field)

    def fight(field: Field, first_pass: bool, plain_hands: list[int], deck: int = 0) -> float:
        face_up, opening, payoffs = staged(field, first_pass)
        hands = list(map(field.ranking.ranked, plain_hands))
        if first_pass:
            taken = hands[view.dealer] | face_up
            hands[view.dealer] = taken ^ usual_discard(field.ranking, taken)
        return payoffs[roll_out(field, opening, hands)]

    def pass_on(hands: list[int], deck: int) -> float:
        hands = hands.copy()
        return fight(*speaking.finish(turn + 1, hands, deck, view.plagued_by), hands)

    def plague(given_up: int, hands: list[int], deck: int) -> float:
        hands = hands.copy()
        hands[seat] ^= given_up | deck
        return fight(*speaking.finish(turn, hands, given_up, (*view.plagued_by, seat)), hands)

    def trial(move: str) -> Trial:
        verb, *words = move.split()
        if verb == "pass":
            return pass_on
        if verb == "plague":
            return partial(plague, plain(words))
        field = field_of(view.players, words[0] if verb == "crown" else None, seat, "crusade" in words)
        return partial(fight, field, view.phase is Phase.FIRST_PASS)

    return Trials({move: trial(move) for move in moves}, work=sum(view.hand_sizes) + _BIDDING_WORK)


def shortlist(view: View, moves: Sequence[str]) -> list[str]:
    """The moves worth searching. A Plague is kept only if it gives up the weakest cards for some royals."""
    plagues = {plain(move.split()[1:]): move for move in moves if move.startswith("plague")}
    cheapest = {ranking(royals).weakest(plain(view.hand), view.deck_size) for royals in KINGDOMS}
    sensible = [move for cards, move in plagues.items() if cards in cheapest] or list(plagues.values())
    return [move for move in moves if not move.startswith("plague")] + sensible
