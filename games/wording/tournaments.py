"""The words for a tournament's formats, tie-breaks, results and log."""

from games.domain.tournaments.meetings import Result
from games.domain.tournaments.standings import TieBreak
from games.models.rulings import Ruling
from games.models.tournaments import Fixture, LogLine, Tournament

FORMATS: dict[str, tuple[str, str]] = {
    Tournament.Format.ROUND_ROBIN: ("Round robin", "Everyone plays everyone, a few games at a time."),
    Tournament.Format.SWISS: ("Swiss", "A few rounds, against others on like points. For a large field."),
    Tournament.Format.CUP: ("Cup", "A knock-out. It starts by itself when full, and then opens again."),
}
PARTNERS: dict[str, tuple[str, str]] = {
    Tournament.Partners.FIXED: ("Fixed pairs", "Name a partner, who must enter too, or be given one."),
    Tournament.Partners.CHANGING: ("Changing partners", "Enter alone, and partner each of the others once."),
    Tournament.Partners.AS_ENTERED: (
        "Partners as entered",
        "Fixed pairs if anyone names a partner. Otherwise you partner each of the others once.",
    ),
}
STATUSES: dict[str, str] = {
    Tournament.Status.OPEN: "Open for entries",
    Tournament.Status.PLAYING: "Playing",
    Tournament.Status.FINISHED: "Finished",
    Tournament.Status.CANCELLED: "Cancelled",
}
TIE_BREAKS: dict[TieBreak, tuple[str, str]] = {
    TieBreak.MATCHPOINTS: (
        "Matchpoints",
        "Your average percentage against the sides that held your cards. A bye is left out.",
    ),
    TieBreak.HEAD_TO_HEAD: ("Head to head", "The points that you took from those who are level with you."),
    TieBreak.OPPONENTS: (
        "Opponents",
        "The points of everyone you met, added up, so harder games count for more. "
        "A bye counts as an opponent with your own points.",
    ),
    TieBreak.BEATEN: (
        "Beaten",
        "The points of those you beat, and half the points of those with whom you shared a win. "
        "A bye counts as an opponent with your own points.",
    ),
    TieBreak.WINS: ("Wins", "The games that you won outright, by playing them to the end."),
}
_UNDECIDED: dict[str, str] = {
    Fixture.Status.WAITING: "To come",
    Fixture.Status.PLAYING: "Playing",
    Fixture.Status.SCORING: "Over. It is scored when the round's last table ends",
}
_RESULTS: dict[tuple[str, str], str] = {
    (Fixture.How.PLAYED, "win"): "{winner} won",
    (Fixture.How.PLAYED, Result.SHARED): "Shared win",
    (Fixture.How.FORFEIT, "win"): "{winner} won by default",
    (Fixture.How.RULING, "win"): "Awarded to {winner}",
    (Fixture.How.RULING, Result.SHARED): "Ruled a shared win",
    (Fixture.How.RULING, Result.VOID): "Void",
    (Fixture.How.BYE, "win"): "A bye: no game to play, and 2 points",
    (Fixture.How.BYE, Result.SHARED): "A bye: no game to play, and 1 point each",
}
LOG: dict[str, str] = {
    LogLine.Kind.STARTED: "The entries closed, and the draw was made.",
    LogLine.Kind.PAIRED: "Round {round} was paired.",
    LogLine.Kind.FINISHED: "The tournament finished.",
    LogLine.Kind.CANCELLED: "The tournament was cancelled.",
    LogLine.Kind.LEFT: "{player} withdrew.",
    LogLine.Kind.WITHDRAWN: "{player} was withdrawn.",
    LogLine.Kind.UNAVAILABLE: "{player} can no longer play, and was withdrawn.",
    LogLine.Kind.NO_SHOW: "{player} ran out of time without ever moving, and was withdrawn.",
    LogLine.Kind.SUBSTITUTED: "{player} took the place of {other}.",
    LogLine.Kind.VOIDED: "{home} against {away} was voided.",
    LogLine.Kind.AWARDED_HOME: "{home} against {away} was awarded to {home}.",
    LogLine.Kind.AWARDED_AWAY: "{home} against {away} was awarded to {away}.",
    LogLine.Kind.AWARDED_SHARED: "{home} against {away} was ruled a shared win.",
    Ruling.Kind.PAUSE: "{home} against {away} was paused for {span}.",
    Ruling.Kind.RESUME: "The pause of {home} against {away} was ended.",
    Ruling.Kind.TIME: "In {home} against {away}, a player was given {span}.",
    Ruling.Kind.SUBSTITUTE: "In {home} against {away}, {player} took the seat of {other}.",
    Ruling.Kind.VOID: "The table of {home} against {away} was voided.",
}


def outcome(fixture: Fixture, home: str, away: str) -> str:
    """How a fixture stands, as a short label."""
    if fixture.status != Fixture.Status.DONE:
        return _UNDECIDED[fixture.status]
    winner = {Result.HOME.value: home, Result.AWAY.value: away}.get(fixture.result)
    words = _RESULTS.get((fixture.how, "win" if winner else fixture.result), "Both sides forfeited")
    return words.format(winner=winner)
