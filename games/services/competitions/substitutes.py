"""Who may take over a seat in a running game. These are steps of `disputes.substitute`."""

from django.db.models import Q, QuerySet

from accounts.models import User
from games.domain.refusals import Invalid, WrongStatus
from games.models import Seat, Table
from games.models.blocks import has_blocked
from games.models.clubs import HostedTable, Membership
from games.models.rulings import Ruling
from games.models.seats import STAND_IN_LEVEL
from games.models.tournaments import Fixture, Player
from games.services.locked import admission

FIELD = "username"


def require_allowed(table: Table, seat: Seat, incoming: User | None, by: User | None) -> None:
    hosting = HostedTable.objects.filter(table=table).first()
    if hosting and hosting.kind == HostedTable.Kind.CHALLENGE:
        raise WrongStatus("A challenge is between two people, so it takes no substitute. You can void it.")
    if seat.left:
        raise WrongStatus(f"{seat.name} has left the game, so that seat cannot be taken over.")
    if incoming is None:
        return
    name = incoming.username
    if admission.lock_and_find_closed([incoming]) or incoming.is_guest:
        raise Invalid(FIELD, f"{name} has no full account here.")
    if by and by.person_id == incoming.person_id:
        raise Invalid(FIELD, "You would see that seat's cards, so another organiser must put you there.")
    club_id = hosting and hosting.club_id
    if club_id and not Membership.objects.filter(club=club_id, user=incoming).exists():
        raise Invalid(FIELD, f"{name} is not a member of the club.")
    if _has_seen_another_hand(table, seat, incoming):
        raise Invalid(FIELD, f"{name} has seen another hand of this game, so cannot take this seat.")
    if _awaits_these_deals(table, incoming):
        raise Invalid(
            FIELD, f"{name} has yet to play these deals at another table, so cannot take this seat."
        )
    outgoing, seat.user = seat.user, None
    objection = admission.objection(table, incoming, by)
    seat.user = outgoing
    if objection or (by and has_blocked(incoming.pk, by)):
        raise Invalid(FIELD, objection or f"{name} cannot sit at this table.")


def hand_over(seat: Seat, incoming: User | None) -> None:
    """Seats the substitute, with none of the last holder's private choices or timeouts."""
    seat.user, seat.bot = incoming, "" if incoming else STAND_IN_LEVEL
    seat.queue, seat.queue_occasion, seat.dropped, seat.hint = [], "", [], ""
    seat.entropy, seat.play_only_move = "", None
    seat.stand_in, seat.timeouts_in_a_row = "", 0
    # With no deadline and no bank, the next turn starts with the clock's full time.
    seat.deadline = seat.allowance = seat.away_until = None


def has_sat_at(table: Table, user: User) -> bool:
    """Whether this person, or a bot account of theirs, holds or once held a seat here."""
    theirs = accounts_of(user)
    return table.seats.filter(user__in=theirs).exists() or table.rulings.filter(outgoing__in=theirs).exists()


def _has_seen_another_hand(table: Table, seat: Seat, user: User) -> bool:
    """At this table, or at any that has the same deals. Someone may return to the seat that they had."""
    same_cards = Q(table=table) | Q(table__deal=table.deal_id) if table.deal_id else Q(table=table)
    theirs = accounts_of(user)
    held = Seat.objects.filter(same_cards, user__in=theirs).exclude(pk=seat.pk)
    given_up = Ruling.objects.filter(same_cards, outgoing__in=theirs).exclude(table=table, seat=seat.number)
    return held.exists() or given_up.exists()


def _awaits_these_deals(table: Table, user: User) -> bool:
    """Having seen them here, they could not play their own fixture, and would lose it."""
    if table.deal_id is None:
        return False
    waiting = Fixture.objects.filter(deal=table.deal_id, status=Fixture.Status.WAITING)
    theirs = Player.objects.filter(
        tournament__in=waiting.values("tournament"), user__in=accounts_of(user), status=Player.Status.IN
    )
    entrants = set(theirs.values_list("entrant", flat=True))
    return any(entrants.intersection(fixture.entrants) for fixture in waiting)


def accounts_of(user: User) -> QuerySet[User]:
    """A person and their bot accounts, given any one of them."""
    return User.objects.filter(Q(pk=user.person_id) | Q(owner=user.person_id))
