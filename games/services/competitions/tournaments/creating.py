"""Making a tournament, and the checks on its terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain import written
from games.domain.clock import DEFAULT_SECONDS, Clock
from games.domain.refusals import Forbidden, Invalid, Refusal
from games.domain.text import one_line
from games.models.clubs import LONGEST_NAME, Club, Membership
from games.models.tables import CODE_LENGTH, CODE_LETTERS
from games.models.tournaments import Tournament
from games.services.opening import plans
from games.services.opening.plans import TablePlan
from games.store import tournaments
from rules_engine import registry
from rules_engine.errors import SetupError
from rules_engine.protocol import AnyGame

Format, Partners = Tournament.Format, Tournament.Partners
MOST_ENTRANTS: dict[str, int] = {Format.ROUND_ROBIN: 40, Format.SWISS: 500, Format.CUP: 64}
CUP_SIZES = (4, 8, 16, 32, 64)
USUAL_CUP = 8
USUAL_AT_ONCE, MOST_AT_ONCE = 3, 10
MOST_ROUNDS = 12
# Unfinished tournaments that one person has made.
MOST_MADE = 10


class TournamentLimit(Refusal):
    """The tournament is full, or the account has as many tournaments as it may."""

    status = 409
    code = "tournament_limit"


@dataclass(frozen=True)
class TournamentPlan:
    """Whatever is left as None gets the usual value for the format and the game."""

    name: str
    game: str
    format: str
    club: str | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    clock: Clock | None = None
    rated: bool = True
    partners: str | None = None
    duplicate: bool = False
    at_once: int | None = None
    rounds: int | None = None
    size: int | None = None
    # An idempotency key: a second plan with the same key returns the first one's tournament.
    key: str = ""


def seats_for(game: AnyGame) -> int | None:
    """The seat count at which a game of skill has two sides, of one or two seats each."""
    fitting = (n for n in (2, 4) if n in game.seat_counts and list(map(len, game.sides(n))) == [n // 2] * 2)
    return next(fitting, None) if game.skill else None


def usual_clock(tournament_format: str, per_move: int = DEFAULT_SECONDS) -> Clock:
    """Where everyone waits for a round to end, one person's vacation does not stop the clock."""
    return Clock(per_move=per_move, vacation=tournament_format == Format.ROUND_ROBIN)


def create(user: User, plan: TournamentPlan) -> Tournament:
    """The maker organises it, and is not entered."""
    if user.is_guest:
        raise Forbidden("Sign up to organise a tournament.")
    tournament = _planned(plan)
    tournament.organiser = user
    with transaction.atomic():
        if not lock_accounts(user.pk):
            raise Forbidden("Your account is closed.")
        if plan.key:
            digest = salted_hmac("tournament", f"{user.pk} {plan.key!a}", algorithm="sha256").digest()
            tournament.pk = "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:CODE_LENGTH])
            if same := Tournament.objects.filter(pk=tournament.pk).first():
                return same
        if plan.club:
            tournament.club = _club(user, plan.club)
        # A cup's later editions start by themselves, so only its open one counts.
        made = Tournament.objects.filter(organiser=user, status__in=tournaments.UNFINISHED)
        if made.exclude(format=Format.CUP, status=Tournament.Status.PLAYING).count() >= MOST_MADE:
            raise TournamentLimit(f"You can run {MOST_MADE} tournaments at a time. Finish or cancel one.")
        tournament.save(force_insert=True)
    return tournament


def _planned(plan: TournamentPlan) -> Tournament:
    name = written.line("name", plan.name, LONGEST_NAME, "Give the tournament a name.")
    if plan.format not in Format.values:
        raise Invalid("format", "The format is round-robin, swiss or cup.")
    try:
        game = registry.find(plan.game)
    except SetupError as error:
        raise Invalid("game", str(error)) from None
    seats = seats_for(game)
    if seats is None:
        raise Invalid("game", f"{game.title} is not a game of skill for two sides, so it has no tournaments.")
    if plan.duplicate and game.match is None:
        raise Invalid("duplicate", f"{game.title} cannot be played as duplicate. Only a match can.")
    clock = plan.clock or usual_clock(plan.format)
    table = plans.empty_table(TablePlan(game.slug, [], plan.options, clock), seats)
    now = timezone.now()
    return Tournament(
        name=name,
        created_at=now,
        due_at=now,
        format=plan.format,
        slug=game.slug,
        seats=seats,
        options=table.options,
        clock=clock.stored(),
        rated=plan.rated,
        partners=_partners(plan, game, seats),
        duplicate=plan.duplicate,
        at_once=_at_once(plan),
        size=_size(plan),
        rounds=_rounds(plan),
    )


def _club(user: User, club_id: str) -> Club:
    found = Membership.objects.filter(user=user, club=one_line(club_id)).select_related("club").first()
    if found is None:
        raise Invalid("club", "You are in no club with that id.")
    if not found.organiser:
        raise Forbidden("Only a club's organisers can make its tournaments.")
    return found.club


def _partners(plan: TournamentPlan, game: AnyGame, seats: int) -> str:
    if seats == 2:
        if plan.partners:
            raise Invalid("partners", f"There are no partners in {game.title}.")
        return ""
    if plan.partners not in (None, *Partners.values):
        raise Invalid("partners", "Partners are fixed, changing or as-entered.")
    if plan.format == Format.ROUND_ROBIN:
        return plan.partners or Partners.AS_ENTERED
    if plan.partners not in (None, Partners.FIXED):
        raise Invalid("partners", "Partners can change only in a round robin.")
    return Partners.FIXED


def _at_once(plan: TournamentPlan) -> int:
    if plan.at_once is None:
        return USUAL_AT_ONCE if plan.format == Format.ROUND_ROBIN else 1
    if plan.format != Format.ROUND_ROBIN and plan.at_once != 1:
        raise Invalid("at_once", "Only a round robin gives people several games at a time.")
    if not 1 <= plan.at_once <= MOST_AT_ONCE:
        raise Invalid("at_once", f"People can have from 1 to {MOST_AT_ONCE} games at a time.")
    return plan.at_once


def _size(plan: TournamentPlan) -> int:
    most = MOST_ENTRANTS[plan.format]
    if plan.size is None:
        return USUAL_CUP if plan.format == Format.CUP else most
    if plan.format == Format.CUP and plan.size not in CUP_SIZES:
        raise Invalid("size", "A cup is for 4, 8, 16, 32 or 64 entrants.")
    if not 4 <= plan.size <= most:
        raise Invalid("size", f"The limit on entrants can be from 4 to {most} in this format.")
    return plan.size


def _rounds(plan: TournamentPlan) -> int | None:
    if plan.rounds is not None and plan.format != Format.SWISS:
        raise Invalid("rounds", "Only in a Swiss can the number of rounds be chosen.")
    if plan.rounds is not None and not 1 <= plan.rounds <= MOST_ROUNDS:
        raise Invalid("rounds", f"A Swiss has from 1 to {MOST_ROUNDS} rounds.")
    return plan.rounds
