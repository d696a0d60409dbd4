"""The ways in which the site says no. `detail` is for players, `code` and `status` for programs."""


class Refusal(Exception):
    status = 400
    code = "invalid"

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail


class Invalid(Refusal):
    def __init__(self, field: str, detail: str) -> None:
        super().__init__(detail)
        self.field = field


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class NotFound(Refusal):
    """Also raised for somebody else's private table, so that its existence stays private."""

    status = 404
    code = "not_found"

    def __init__(self, detail: str = "There is no such table, or it is private.") -> None:
        super().__init__(detail)


class InvitationTooLate(NotFound):
    """A valid invitation to a private table that has started. It may say so: the holder knows it exists."""

    def __init__(self) -> None:
        super().__init__("This game has already started, so the invitation link no longer leads to a seat.")


class StalePrompt(Refusal):
    status = 409
    code = "stale_prompt"


class NotYourTurn(Refusal):
    status = 409
    code = "not_your_turn"


class WrongStatus(Refusal):
    status = 409
    code = "wrong_status"


class TooManyTables(Refusal):
    status = 409
    code = "too_many_tables"


class IllegalMove(Refusal):
    status = 422
    code = "illegal_move"


class Throttled(Refusal):
    status = 429
    code = "throttled"

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class TableDamaged(Refusal):
    status = 503
    code = "table_damaged"

    def __init__(self) -> None:
        super().__init__("This table's log cannot be read. The site's operator needs to restore it.")


class GameMissing(TableDamaged):
    """The table's game is not installed. As with a damaged table, its position cannot be had."""

    code = "game_missing"

    def __init__(self, title: str = "The game") -> None:
        Refusal.__init__(self, f"{title} is not installed on this site at the moment, so this table waits.")
