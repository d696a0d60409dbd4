"""How many days and visits Four Kingdoms asks of each player, and how many visits automatic moves save.

    python -m benchmarks.visits [GAMES]

Four `easy` bots stand for the people. A visit is a turn that has to be announced; turns that follow
one another for the same seat are one visit. At the end of a visit a player may queue moves.
"""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from benchmarks import days
from rules_engine import bots, referee, registry
from rules_engine.chance import RandomChance, SeededChance
from rules_engine.referee import Position

GAME = registry.find("four-kingdoms")
FUTURES = 20


@dataclass(frozen=True)
class Habit:
    title: str
    only_move: bool = False
    # Queues a move that they would make in at least this share of the futures where it is legal.
    sure_at: float | None = None


HABITS = (
    Habit("Neither"),
    Habit("Only legal move", only_move=True),
    Habit("Both, queuing when 90% sure", only_move=True, sure_at=0.9),
    Habit("Both, queuing when 70% sure", only_move=True, sure_at=0.7),
)


def wanted(position: Position, seat: int, rng: Random) -> str:
    return bots.choose(GAME, "easy", position.view(seat), position.legal_moves(seat), rng)


def until_asked(
    position: Position, seat: int, rng: Random, still_fits: Callable[[Position], bool]
) -> Position | None:
    """Plays the others' moves in an imagined game, up to the seat's next turn of this round."""
    while still_fits(position):
        [mover] = position.waiting_on
        if mover == seat:
            return position
        position = referee.play(position, mover, wanted(position, mover, rng), RandomChance(rng)).position
    return None


def plan(position: Position, seat: int, sure_at: float, rng: Random) -> list[str]:
    """A queue, from the seat's own view: it imagines how the round may go on."""
    assert GAME.foresight
    view = position.view(seat)
    offers = [move for move, _ in GAME.foresight.offers(view)]
    futures = [Position(GAME, 4, GAME.imagine(view, rng)) for _ in range(FUTURES)]

    def same_round(future: Position) -> bool:
        return not future.over and future.view(None).round_number == view.round_number

    queue: list[str] = []
    while offers:
        futures = [asked for future in futures if (asked := until_asked(future, seat, rng, same_round))]
        choices = Counter(wanted(future, seat, rng) for future in futures)
        legal = Counter(move for future in futures for move in future.legal_moves(seat))
        sure = [move for move in offers if choices[move] and choices[move] >= sure_at * legal[move]]
        if not sure:
            break
        move = max(sure, key=legal.__getitem__)
        queue.append(move)
        offers.remove(move)
        futures = [
            referee.play(future, seat, move, RandomChance(rng)).position
            for future in futures
            if move in future.legal_moves(seat)
        ]
    return queue


def play(habit: Habit, number: int) -> Counter[str]:
    rng, chance = Random(number), SeededChance(b"%d" % number)
    position = referee.start(GAME, 4, {}, chance).position
    tally: Counter[str] = Counter()
    queues: dict[int, tuple[int, list[str]]] = {}
    present = None
    while not position.over:
        [seat] = position.waiting_on
        legal, round_number = position.legal_moves(seat), position.view(seat).round_number
        planned_in, queue = queues.pop(seat, (0, []))
        move = wanted(position, seat, rng)
        if seat == present or position.formality(seat):
            pass
        elif planned_in == round_number and queue and queue[0] in legal:
            tally["regrets"] += queue[0] != move
            move, queues[seat] = queue[0], (planned_in, queue[1:])
        elif not (habit.only_move and len(legal) == 1):
            tally["visits"] += 1
            present = seat
        tally["moves"] += 1
        position = referee.play(position, seat, move, chance).position
        if present is not None and present not in position.waiting_on:
            if habit.sure_at and not position.over:
                queues[present] = (
                    position.view(present).round_number,
                    plan(position, present, habit.sure_at, rng),
                )
            present = None
    return tally


def main(games: int) -> None:
    # These games need no imagined futures, so many more fit in the time.
    days.report(10 * games)
    print("\n| Habit | Visits a player | Fewer | Moves that differ from the one wanted |\n|---|---|---|---|")
    baseline = 0.0
    for habit in HABITS:
        total = sum((play(habit, number) for number in range(games)), Counter[str]())
        # Games differ in length, so visits are compared for the same number of moves.
        rate = total["visits"] / total["moves"]
        if not baseline:
            baseline, moves = rate, total["moves"] / games
        regrets = total["regrets"] / total["moves"]
        print(f"| {habit.title} | {rate * moves / 4:.1f} | {1 - rate / baseline:.0%} | {regrets:.1%} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 30)
