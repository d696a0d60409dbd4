"""The words for each kind of notice: a tag for the subject, and the sentence that opens the mail."""

from collections.abc import Iterable

from games.models import Notice, Seat, Table
from games.notices import news
from games.services.locked import abandonment, timeouts
from games.wording import endings, rulings
from rules_engine.phrases import listing

Kind = Notice.Kind
# A mail that carries several notices is tagged by the one that comes first here.
TAGS: dict[str, str] = {
    Kind.GAME_OVER: "Game over",
    Kind.LAST_WARNING: "Last warning",
    Kind.LONG_SILENCE: "Are you still playing?",
    Kind.TIMED_OUT: "You ran out of time",
    Kind.FIRST_WARNING: "Your time is running out",
    Kind.CANCELLED: "Table cancelled",
    Kind.EXPIRED: "Table expired",
    Kind.REMOVED: "You no longer have a seat",
    Kind.INVITED: "You are invited",
    Kind.DECLINED: "A seat is open again",
    Kind.RULING: "News of your table",
    Kind.PAUSE_ASKED: "Will you pause the game?",
    Kind.CHALLENGED: "You are challenged",
    Kind.POKED: "A friendly nudge",
    Kind.YOUR_TURN: "Your turn",
    Kind.QUEUE_DROPPED: "Queued move dropped",
    Kind.STARTED: "The game has started",
    Kind.WEBHOOK_OFF: "A webhook was switched off",
    Kind.NEW_TABLES: "New tournament games",
    Kind.PARTNER_ASKED: "Will you be a partner?",
    Kind.SUBSTITUTE_ASKED: "Will you be a substitute?",
    Kind.ENTRY_LAPSING: "Do you still want to play?",
    Kind.ENTRY_ENDED: "You are no longer entered",
    Kind.TOURNAMENT_OVER: "A tournament has ended",
    Kind.ANNOUNCEMENT: "News from your club",
}
SENTENCES: dict[str, str] = {
    Kind.GAME_OVER: "Your game of {game} is over. {result}",
    Kind.LAST_WARNING: "Your time in {game} is nearly up. {penalty}",
    Kind.LONG_SILENCE: "Your game of {game} has been waiting for you for weeks. Unless you move soon, "
    "the others may hand your seat to a bot.",
    Kind.TIMED_OUT: "You ran out of time in {game}.",
    Kind.FIRST_WARNING: "Your time is running out in {game}. {penalty}",
    Kind.CANCELLED: "Your {game} table was cancelled before it began.",
    Kind.EXPIRED: "Your {game} table did not fill in time, so it has been closed.",
    Kind.REMOVED: "You no longer have your seat at a {game} table that had yet to start.",
    Kind.INVITED: "{host} invites you to play {game}. Accept or decline at the table.",
    Kind.DECLINED: "Somebody has given up their seat at your {game} table. Invite someone else, "
    "or give it to a bot.",
    Kind.POKED: "{sender} sends a friendly nudge: it is your turn in {game}.",
    Kind.YOUR_TURN: "It is your turn in {game}.",
    Kind.QUEUE_DROPPED: "A move that you queued in {game} no longer fitted, so it was dropped.",
    Kind.STARTED: "Your game of {game} has started.",
    Kind.RULING: "There has been a ruling in your game of {game}. Its history gives the reason.",
    Kind.PAUSE_ASKED: "{sender} asks to pause the clocks in your game of {game}. Answer at the table.",
    Kind.CHALLENGED: "{sender} challenges you for your place on a {game} ladder. The game has started.",
}
REPLACED = "An organiser has given your seat in a game of {game} to a substitute."
RATED_SILENCE = (
    "Your rated game of {game} has been waiting for you for weeks. Unless you finish your turn within "
    "{days} days, your seat may go to a bot, and the game may count as a loss."
)


def by_priority(notices: Iterable[Notice]) -> list[Notice]:
    return sorted(notices, key=lambda notice: list(TAGS).index(notice.kind))


def sentence(notice: Notice, table: Table | None) -> str:
    if table is None:
        return news.of(notice).sentence
    if notice.kind == Kind.LONG_SILENCE and table.rated:
        return RATED_SILENCE.format(game=table.game.title, days=abandonment.GRACE.days)
    if notice.kind == Kind.RULING and notice.detail:
        return rulings.sentence(notice.detail, table.game.title)
    if notice.kind == Kind.REMOVED and table.started_at and table.started_at < notice.created_at:
        return REPLACED.format(game=table.game.title)
    ending = endings.of(table, notice.user_id)
    host = table.seat_of(table.creator_id)
    seat = table.seat_of(notice.user_id)
    if notice.kind == Kind.TIMED_OUT:
        return _timed_out(table, seat).format(game=table.game.title)
    warns = notice.kind in (Kind.FIRST_WARNING, Kind.LAST_WARNING)
    return (
        SENTENCES[notice.kind]
        .format(
            game=table.game.title,
            host=host.name if host else "Somebody",
            sender="Another player" if notice.from_seat is None else table.names[notice.from_seat],
            penalty=timeouts.penalty(seat).value if seat and warns else "",
            result=ending.text if ending else "",
        )
        .strip()
    )


def _timed_out(table: Table, seat: Seat | None) -> str:
    if seat and seat.left == Seat.Left.FORFEITED:
        return "You ran out of time in {game}, and have forfeited the game."
    if table.status != Table.Status.PLAYING:
        return SENTENCES[Kind.TIMED_OUT]
    if seat and seat.stand_in == Seat.StandIn.HOLDING:
        return (
            "You ran out of time in {game}. A stand-in holds your seat until you take it back at the table."
        )
    return "You ran out of time in {game}, so a stand-in took that turn for you."


def title(table: Table, user_id: int) -> str:
    """Such as "Jocasta with east". Sorted, so that it stays the same when seats are drawn at random."""
    others = [seat for seat in table.all_seats if seat.user_id != user_id]
    company = sorted(seat.name for seat in others if seat.user_id)
    if bots := sum(bool(seat.bot) for seat in others):
        company.append("a bot" if bots == 1 else f"{bots} bots")
    return f"{table.game.title} with {listing(company)}" if company else table.game.title
