"""What the API says of a tournament."""

from datetime import datetime
from typing import Annotated, Any, Literal, TypedDict

from accounts.models import User
from games.domain.tournaments.meetings import Result
from games.domain.tournaments.standings import TieBreak
from games.models.tournaments import Fixture, Player, Tournament
from games.services.competitions.tournaments import rulings
from games.store import tournaments
from games.store.tournament_overview import Overview, Row
from games.wording.tournaments import TIE_BREAKS

Stage = Literal["open", "playing", "finished", "cancelled"]


class TournamentSummary(TypedDict):
    id: str
    url: str
    name: str
    game: str
    format: Tournament.Format
    club: Annotated[str | None, "Its club's id, or null if it is for the whole site."]
    status: Stage
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None


class TournamentStanding(TypedDict):
    place: Annotated[int, "Entrants whom nothing separates share a place."]
    players: list[str]
    points: int
    games: Annotated[int, "Fixtures with a result, byes included."]
    tie_breaks: Annotated[list[float], "A value for each of the tournament's `tie_breaks`."]
    withdrawn: bool
    handles: Annotated[list[str], "What names each player to an organiser's routes, even without an account."]


class ExplainedTieBreak(TypedDict):
    name: TieBreak
    title: str
    meaning: str


class HeldUpBy(TypedDict):
    player: str
    tables: int
    since: datetime
    deadline: datetime | None
    away_until: datetime | None


class MyEntry(TypedDict):
    status: Annotated[Player.Status, "`asked` means that I am asked to be a substitute."]
    partner: Annotated[str | None, "Before the start, the partner whom I named."]
    lapsing: Annotated[bool, "My entry is old, and lapses unless I enter again."]
    replaces: str | None


class AskedSubstitute(TypedDict):
    substitute: str
    replaces: str


class WholeTournament(TournamentSummary):
    organiser: str | None
    i_organise: bool
    options: dict[str, Any]
    clock: Annotated[dict[str, Any], "As it is given when a table is opened."]
    rated: bool
    partners: Tournament.Partners | None
    duplicate: bool
    at_once: int
    size: Annotated[int, "The most entrants. A cup starts when it has this many."]
    rounds: int | None
    round: Annotated[int | None, "The earliest round that is not over."]
    likely_end: datetime | None
    me: MyEntry | None
    asked_by: Annotated[list[str], "Those who wait for me to enter as their partner."]
    awaiting_partner: Annotated[list[str], "Those who play only if the partner whom they named enters."]
    substitutes_asked: Annotated[
        list[AskedSubstitute], "Requests with no answer yet. Only organisers get any."
    ]
    standings: Annotated[list[TournamentStanding], "Best first. Before the start, the entries."]
    tie_breaks: list[ExplainedTieBreak]
    held_up_by: Annotated[
        list[HeldUpBy], "Those who have used a quarter of a turn's time, the longest first."
    ]


class TournamentFixture(TypedDict):
    number: int
    round: int
    home: Annotated[list[str], "The side with seat 0."]
    away: Annotated[list[str], "Empty for a bye."]
    status: Fixture.Status
    table: str | None
    result: Result | None
    how: Fixture.How | None
    share: Annotated[float | None, "In duplicate, the home side's percentage."]
    text: str


class TournamentLogLine(TypedDict):
    at: datetime
    kind: Annotated[str, "Such as `started`, `withdrawn` or `pause`. New kinds may appear."]
    text: str
    by: str | None
    reason: str | None
    fixture: int | None


def summary(tournament: Tournament) -> TournamentSummary:
    stage: Any = tournament.status
    return {
        "id": tournament.pk,
        "url": tournament.url,
        "name": str(tournament),
        "game": tournament.slug,
        "format": Tournament.Format(tournament.format),
        "club": tournament.club_id,
        "status": stage,
        "created_at": tournament.created_at,
        "started_at": tournament.started_at,
        "finished_at": tournament.finished_at,
    }


def whole(overview: Overview, user: User) -> WholeTournament:
    tournament, waiting = overview.tournament, overview.awaiting_partner
    organises = tournaments.organises(user, tournament)
    return {
        **summary(tournament),
        "organiser": tournament.organiser.username if tournament.organiser else None,
        "i_organise": organises,
        "options": tournament.options,
        "clock": tournament.clock,
        "rated": tournament.rated,
        "partners": Tournament.Partners(tournament.partners) if tournament.partners else None,
        "duplicate": tournament.duplicate,
        "at_once": tournament.at_once,
        "size": tournament.size,
        "rounds": tournament.rounds,
        "round": overview.round,
        "likely_end": overview.likely_end(),
        "me": _my_entry(overview, user),
        "asked_by": [player.name for player in waiting if player.partner_id == user.pk],
        "awaiting_partner": [player.name for player in waiting],
        "substitutes_asked": [
            {"substitute": asked, "replaces": name} for asked, name in overview.substitutes_asked if organises
        ],
        "standings": [_standing(row) for row in overview.rows],
        "tie_breaks": [
            {"name": kind, "title": TIE_BREAKS[kind][0], "meaning": TIE_BREAKS[kind][1]}
            for kind in tournament.tie_breaks
        ],
        "held_up_by": [
            {
                "player": s.name,
                "tables": s.tables,
                "since": s.since,
                "deadline": s.deadline,
                "away_until": s.away_until,
            }
            for s in overview.hold_ups()
        ],
    }


def fixture(overview: Overview, one: Fixture) -> TournamentFixture:
    game = overview.shown(one)
    return {
        "number": one.number,
        "round": one.round,
        "home": game.home,
        "away": game.away,
        "status": Fixture.Status(one.status),
        "table": one.table_id,
        "result": Result(one.result) if one.result else None,
        "how": Fixture.How(one.how) if one.how else None,
        "share": one.share,
        "text": game.outcome,
    }


def log(overview: Overview) -> list[TournamentLogLine]:
    return [
        {
            "at": n.at,
            "kind": n.kind,
            "text": n.text,
            "by": n.by,
            "reason": n.reason or None,
            "fixture": n.fixture,
        }
        for n in overview.log()
    ]


def _standing(row: Row) -> TournamentStanding:
    return {
        "place": row.standing.place,
        "players": row.names,
        "points": row.standing.points,
        "games": row.standing.counted,
        "tie_breaks": list(row.standing.tie_breaks),
        "withdrawn": row.withdrawn,
        "handles": [rulings.handle(player) for player in row.players],
    }


def _my_entry(overview: Overview, user: User) -> MyEntry | None:
    player = overview.player_of(user.pk)
    if player is None:
        return None
    return {
        "status": Player.Status(player.status),
        "partner": player.partner.username if player.partner else None,
        "lapsing": player.reminded_at is not None and player.entrant is None,
        "replaces": next((one.name for one in overview.players if one.pk == player.replaces_id), None),
    }
