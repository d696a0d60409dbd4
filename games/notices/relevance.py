"""Whether a notice is still worth sending. Mail and push both ask just before they send."""

from games.domain.clock import Stage
from games.models import Notice, Seat, Table
from games.notices import news

Kind = Notice.Kind
# A timeout cannot happen until these are sent, so neither quiet hours nor a digest delays them.
URGENT = (Kind.LAST_WARNING, Kind.LONG_SILENCE)
WARNINGS = (Kind.FIRST_WARNING, *URGENT)
ABOUT_A_TURN = (Kind.YOUR_TURN, Kind.POKED, *WARNINGS)
STAGES: dict[str, int] = {Kind.FIRST_WARNING: Stage.FIRST_WARNING, Kind.LAST_WARNING: Stage.LAST_WARNING}


def still_matters(notice: Notice, table: Table | None) -> bool:
    if notice.table_id is None:
        return news.still_matters(notice)
    seat = table.seat_of(notice.user_id) if table else None
    if notice.kind == Kind.REMOVED:
        return table is not None and seat is None
    # The daily deals are played at one's own pace, so nothing there is worth an interruption.
    if table is None or seat is None or table.day:
        return False
    if notice.kind in ABOUT_A_TURN:
        plays_itself = seat.plays_itself and notice.kind not in WARNINGS
        time_given_back = seat.warnings_given < STAGES.get(notice.kind, 0)
        return seat.awaits_person and seat.turn == notice.turn and not (plays_itself or time_given_back)
    waiting = table.status == Table.Status.WAITING
    if notice.kind == Kind.INVITED:
        return waiting and seat.status == Seat.Status.INVITED
    return waiting or notice.kind != Kind.DECLINED
