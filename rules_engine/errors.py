"""The errors that the engine raises. Every message is suitable for showing to a player."""


class RulesError(Exception):
    """Something that the rules do not allow."""


class SetupError(RulesError):
    """A game, seat count or option that does not exist. `field` says which."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class GameOverError(RulesError):
    """Something was tried after the end."""


class NotYourTurnError(RulesError):
    """The seat is not awaited, and the move cannot be made out of turn."""


class IllegalMoveError(RulesError):
    """The move is not among the seat's legal moves."""


class MalformedMoveError(IllegalMoveError):
    """The text could not be a move in any position."""


class ChanceError(RulesError):
    """A recorded chance result is missing or impossible."""
