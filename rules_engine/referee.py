"""Runs any game: checks the set-up and each move once, and handles seats that leave."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules_engine.errors import (
    GameOverError,
    IllegalMoveError,
    MalformedMoveError,
    NotYourTurnError,
    RulesError,
    SetupError,
)
from rules_engine.phrases import listing, quoted, shown
from rules_engine.protocol import (
    AnyGame,
    Chance,
    Moves,
    Option,
    OptionValue,
    Outcome,
    Reason,
    RoundStatus,
    Seats,
    Told,
)

LONGEST_MOVE = 200
# The ways that any game can end, whatever its rules.
REASONS = {
    "left": Reason("The other side left the game."),
    "both_forfeited": Reason("Both sides ran out of time together."),
    "best_who_stayed": Reason("The best score among those who stayed wins."),
    "closed": Reason("Everyone had gone, so the table was closed."),
    "called_off": Reason("The game was called off."),
}


@dataclass(frozen=True, slots=True)
class Position:
    """A game's state, plus the seats that have left and the outcome if their leaving ended the game."""

    game: AnyGame
    players: int
    state: Any
    left: Seats = ()
    early_end: Outcome | None = None

    @property
    def outcome(self) -> Outcome | None:
        outcome = self.early_end or self.game.outcome(self.state)
        if outcome is None or self.early_end or self.game.forfeit:
            return outcome
        # A bot played on for the seats that left. They lose even if it won.
        if winners := tuple(seat for seat in outcome.winners if seat not in self.left):
            return replace(outcome, winners=winners)
        return Outcome.of(self.leaders(without=self.left), "best_who_stayed", REASONS)

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def winners(self) -> Seats:
        return outcome.winners if (outcome := self.outcome) else ()

    @property
    def scores(self) -> tuple[int, ...]:
        return self.game.scores(self.state)

    @property
    def waiting_on(self) -> Seats:
        return () if self.early_end else self.game.waiting_on(self.state)

    def legal_moves(self, seat: int) -> Moves:
        return () if self.early_end else self.game.legal_moves(self.state, seat)

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def formality(self, seat: int) -> str | None:
        """This seat's forced move, which the site plays automatically, or None."""
        if self.game.formality is None or seat not in self.waiting_on:
            return None
        return self.game.formality(self.state, seat)

    @property
    def rounds(self) -> tuple[RoundStatus, ...]:
        """How each round of a match stands. Empty in any other game."""
        match = self.game.match
        if match is None:
            return ()
        return tuple(match.status(self.state, number) for number, _ in enumerate(match.turns(self.state), 1))

    def round(self, number: int | None) -> RoundStatus | None:
        """How one round of a match stands, or None if there is no such round."""
        match = self.game.match
        if match is None or number is None or not 1 <= number <= len(match.turns(self.state)):
            return None
        return match.status(self.state, number)

    def rounds_awaiting(self, seat: int) -> tuple[int, ...]:
        """The numbers of the rounds of a match in which the seat must move."""
        if self.game.match is None or self.early_end:
            return ()
        return tuple(
            number for number, turn in enumerate(self.game.match.turns(self.state), 1) if turn == seat
        )

    def leaders(self, without: Seats) -> Seats:
        out = {*without, *self.game.fallen(self.state)}
        scores = {seat: score for seat, score in enumerate(self.scores) if seat not in out}
        return tuple(seat for seat, score in scores.items() if score == max(scores.values()))


@dataclass(frozen=True, slots=True)
class Transition:
    """A new position, what happened, and the move in its canonical spelling if there was one."""

    position: Position
    events: tuple[Told, ...] = ()
    move: str = ""
    same_turn: bool = False


def reason_for(game: AnyGame, code: str) -> Reason:
    """The words for a stored ending. A game that gives no codes has its sentences stored instead."""
    return game.reasons.get(code) or REASONS.get(code) or Reason(code)


def settle_options(game: AnyGame, players: int, asked: Mapping[str, object]) -> dict[str, OptionValue]:
    """A value for every option, or a `SetupError` that says what is wrong with the set-up."""
    if players not in game.seat_counts:
        counts = listing(map(str, game.seat_counts), "or")
        raise SetupError("players", f"{game.title} is for {counts} seats, not {shown(players)}.")
    known = [option.name for option in game.options]
    for name in asked:
        if name not in known:
            offer = f"It has {listing(known)}." if known else "It has none."
            raise SetupError("options", f"{game.title} has no option {quoted(name)}. {offer}")
    return {
        option.name: _checked(option, asked.get(option.name, option.default), players)
        for option in game.options
    }


def _checked(option: Option, asked: object, players: int) -> OptionValue:
    # Types are compared too, since 1 == True.
    value = next((v for v in option.values if type(v) is type(asked) and v == asked), None)
    if value is None:
        values = listing(map(shown, option.values), "or")
        raise SetupError("options", f"The option {option.name} is {values}, not {shown(asked)}.")
    if value != option.default and option.seat_counts and players not in option.seat_counts:
        counts = listing(map(str, option.seat_counts), "or")
        raise SetupError("options", f"The option {option.name} needs {counts} seats, not {players}.")
    return value


def start(game: AnyGame, players: int, options: Mapping[str, object], chance: Chance) -> Transition:
    step = game.start(players, settle_options(game, players, options), chance)
    return Transition(Position(game, players, step.state), step.events)


def spell(game: AnyGame, text: str) -> str:
    """A move's canonical spelling, whatever its letter case, spacing or order of cards."""
    words = " ".join(text.lower().split())
    if not words:
        raise MalformedMoveError("The move is empty.")
    if len(words) > LONGEST_MOVE or not words.isprintable():
        raise MalformedMoveError(f"{quoted(words)} is not a move.")
    return game.spell(words)


def play(position: Position, seat: int, text: str, chance: Chance) -> Transition:
    """Applies a move, or raises a `RulesError` that says why not."""
    _require_in_play(position, [seat])
    game = position.game
    move = spell(game, text)
    if move not in position.legal_moves(seat):
        if seat not in position.waiting_on and move not in game.asides:
            raise NotYourTurnError("It is not your turn.")
        raise IllegalMoveError(game.wording.why_not(position.view(seat), move))
    step = game.apply(position.state, seat, move, chance)
    after = Position(game, position.players, step.state, position.left)
    return Transition(after, step.events, move, step.same_turn)


def leave(position: Position, seats: Iterable[int], chance: Chance) -> Transition:
    """Seats resign or forfeit together. The game ends, drops them, or goes on for a bot to finish."""
    leaving = tuple(sorted(set(seats)))
    _require_in_play(position, leaving)
    if not leaving or set(leaving) & set(position.left):
        raise RulesError("Only a seat that is still in the game can leave it.")
    after = replace(position, left=tuple(sorted(position.left + leaving)))
    if position.players == 2:
        if len(leaving) == 2:
            end = Outcome.of((0, 1), "both_forfeited", REASONS)
        else:
            end = Outcome.of((1 - leaving[0],), "left", REASONS)
        return Transition(replace(after, early_end=end))
    if position.game.forfeit is None:
        return Transition(after)
    step = position.game.forfeit(position.state, leaving, chance)
    return Transition(replace(after, state=step.state), step.events)


def close(position: Position, absent: Iterable[int]) -> Transition:
    """Ends a game whose people have all gone. The best score among the other seats wins."""
    gone = tuple(sorted({*absent, *position.left}))
    _require_in_play(position, gone)
    end = Outcome.of(position.leaders(without=gone), "closed", REASONS)
    return Transition(replace(position, left=gone, early_end=end))


def call_off(position: Position) -> Transition:
    """Ends a game with no winner. A record writes this as a `close` of every seat."""
    closed = close(position, range(position.players)).position
    return Transition(replace(closed, early_end=Outcome.of((), "called_off", REASONS)))


def _require_in_play(position: Position, seats: Iterable[int]) -> None:
    if position.over:
        raise GameOverError("The game is over.")
    for seat in seats:
        if not 0 <= seat < position.players:
            raise RulesError(f"There is no seat {shown(seat)}: the seats are 0 to {position.players - 1}.")
