"""Entering a tournament, which is the consent to be seated, and leaving it."""

from contextlib import suppress

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain.refusals import Forbidden, Invalid, Refusal
from games.models import Notice
from games.models.blocks import has_blocked
from games.models.tournaments import Fixture, LogLine, Player, Tournament
from games.services.competitions.tournaments import advancing, starting
from games.services.competitions.tournaments.change import STATUS_WORDS, TournamentChange, changing
from games.services.competitions.tournaments.creating import TournamentLimit
from games.services.playing import play
from games.store import tournaments
from games.store.tournaments import Field
from rules_engine.phrases import quoted

# Unfinished tournaments that one person is in.
MOST_ENTERED = 20
ONE_ACCOUNT = "In duplicate, a person and their bot accounts can have only one place between them."


def enter(tournament_id: str, user: User, partner: str = "") -> Tournament:
    """Entering again renews the entry, and changes the choice of partner.

    A pair stands once the partner has entered too, alone or naming this person.
    """
    with changing(tournament_id, user) as change:
        player = change.player_of(user.pk)
        if (
            player
            and player.status == Player.Status.IN
            and change.tournament.status == Tournament.Status.PLAYING
        ):
            return change.tournament
        change.require(Tournament.Status.OPEN)
        chosen = _partner(change, user, partner) if partner.strip() else None
        if user.pk not in lock_accounts(user.pk, chosen.pk if chosen else None):
            raise Forbidden("Your account is closed.")
        if player is None:
            require_enterable(change, user)
            player = Player(tournament=change.tournament, user=user, entered_at=change.now)
            change.players.append(player)
        if chosen and chosen.pk != player.partner_id and change.wishes.get(chosen.pk) != user.pk:
            change.ask(user, chosen, Notice.Kind.PARTNER_ASKED)
        player.partner, player.confirmed_at, player.reminded_at = chosen, change.now, None
        player.save()
        starts = starting.start_if_full(change)
    if starts:
        advancing.advance_a_little(tournament_id)
    return change.tournament


def require_enterable(field: Field, user: User) -> None:
    """Refuses as `enter` would refuse a newcomer. Pages ask before they offer an entry."""
    tournament = field.tournament
    if tournament.status != Tournament.Status.OPEN:
        raise Forbidden(STATUS_WORDS[tournament.status])
    require_eligible(field, user)
    # A club removes a member instead. Without this, someone who is withdrawn could enter again at once.
    if tournament.club_id is None and tournament.organiser_id and has_blocked(tournament.organiser_id, user):
        raise Forbidden("You cannot enter this tournament.")
    most = tournament.size * (2 if field.has_pairs else 1)
    if tournament.format == Tournament.Format.CUP:
        # Those who do not fit in a cup are carried over to its next edition.
        most *= 2
    if len(field.entries) >= most:
        raise TournamentLimit(f"This tournament is full: it takes {most} people.")


def require_eligible(field: Field, user: User) -> None:
    if user.is_guest:
        raise Forbidden("Sign up to play in a tournament.")
    if not field.can_play(user):
        raise Forbidden("Only the club's members can play in its tournaments.")
    if shares_a_person(field, user):
        raise Forbidden(ONE_ACCOUNT)
    entered = user.entered.filter(status=Player.Status.IN, tournament__status__in=tournaments.UNFINISHED)
    if entered.count() >= MOST_ENTERED:
        raise TournamentLimit(f"You can be in {MOST_ENTERED} unfinished tournaments at most.")


def shares_a_person(field: Field, user: User) -> bool:
    """Whether, in duplicate, this account's person could see the deals through another account too."""
    others = (p.user for p in field.players if p.user and p.user != user and p.status != Player.Status.ASKED)
    return field.tournament.duplicate and any(other.person_id == user.person_id for other in others)


def leave(tournament_id: str, user: User, only_if_open: bool = False) -> Tournament:
    """Takes back an entry, declines a request or, after the start, withdraws and resigns all games."""
    with changing(tournament_id, user) as change:
        player = change.player_of(user.pk)
        if only_if_open:
            change.require(Tournament.Status.OPEN)
        if change.tournament.status == Tournament.Status.OPEN:
            leave_before_start(change, user.pk, told=False)
        elif player and player.status == Player.Status.ASKED:
            change.remove([player])
        elif player and player.status == Player.Status.IN:
            change.require(Tournament.Status.PLAYING)
            running = [f for f in change.having(Fixture.Status.PLAYING) if player.entrant in f.entrants]
            for table_id in change.lock_tables(running):
                # It may be over, or someone else may have the seat.
                with suppress(Refusal):
                    play.resign(table_id, user)
            change.withdraw(player, LogLine.Kind.LEFT)
            change.wake()
    return change.tournament


def leave_before_start(change: TournamentChange, user_id: int | None, told: bool) -> None:
    """Whoever named this person as their partner agreed to play with nobody else, so their entry ends too."""
    askers = [player for player in change.players if user_id and player.partner_id == user_id]
    change.remove([*askers, *filter(None, [change.player_of(user_id)])])
    change.tell([user_id if told else None, *(player.user_id for player in askers)], Notice.Kind.ENTRY_ENDED)


def named(field: Field, asker: User, name: str, input_name: str) -> User:
    """Someone whom `asker` may ask to play in this tournament. A refusal never reveals another's block."""
    user = User.objects.named(name.strip().removeprefix("@"))
    if user is None:
        raise Invalid(input_name, f"Nobody here is called {quoted(name.strip())}.")
    if has_blocked(asker.pk, user):
        raise Invalid(input_name, f"You have blocked {user.username}.")
    if user.is_guest or has_blocked(user.pk, asker):
        raise Invalid(input_name, f"{user.username} cannot be asked to play in this tournament.")
    if not field.can_play(user):
        raise Invalid(input_name, f"{user.username} must join the club first.")
    return user


def _partner(change: TournamentChange, user: User, name: str) -> User:
    if change.tournament.partners not in (Tournament.Partners.FIXED, Tournament.Partners.AS_ENTERED):
        raise Invalid("partner", "Everyone enters this tournament alone.")
    partner = named(change, user, name, "partner")
    if partner == user:
        raise Invalid("partner", "You cannot be your own partner.")
    wishes = change.wishes
    theirs = wishes.get(partner.pk)
    if theirs not in (None, user.pk) and wishes.get(theirs or 0) == partner.pk:
        raise Invalid("partner", f"{partner.username} already has a partner.")
    return partner
