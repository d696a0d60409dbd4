"""Writing the ratings of a finished table, exactly once."""

from statistics import fmean

from games.domain import missing_games, skill
from games.domain.skill import Skill
from games.models import Entry, Seat, Table
from games.models.ratings import Rating, RatingChange
from games.models.rulings import Ruling
from games.services.locked.change import changing


def rate(table_id: str) -> None:
    with changing(table_id) as change:
        table = change.table
        # Cleared in the same transaction as the ratings are written, under the table's lock.
        if table.rating_due_at is None:
            return
        missing_games.require_installed(table.game)
        table.rating_due_at = None
        ratings = _locked_ratings(table)
        before = [Skill(rating.mu, rating.sigma) if rating else Skill() for rating in ratings]
        gone = [seat.number for seat in change.seats if seat.left or seat.stand_in == Seat.StandIn.HOLDING]
        sides = table.game.sides(table.players)
        after = skill.earned(before, sides, table.winners, table.scores, gone, _idle_seats(table))
        for rating in dict.fromkeys(filter(None, ratings)):
            # One bot may have held several seats.
            held = [seat for seat in change.seats if ratings[seat.number] == rating]
            own = list(filter(None, (after[seat.number] for seat in held)))
            if not own:
                continue
            new = Skill(fmean(one.mu for one in own), fmean(one.sigma for one in own))
            for seat in held:
                seat.rating_gained = new.points - rating.points
            RatingChange.objects.create(
                rating=rating,
                table=table,
                at=change.now,
                points=new.points,
                gained=new.points - rating.points,
                mu_gained=new.mu - rating.mu,
                sigma_gained=new.sigma - rating.sigma,
            )
            rating.mu, rating.sigma, rating.points = new.mu, new.sigma, new.points
            rating.games += 1
            rating.save()


def _idle_seats(table: Table) -> set[int]:
    """Those whose own player never moved. Stand-ins' moves and the site's formalities do not count."""
    own = (Entry.By.PLAYER, Entry.By.QUEUE, Entry.By.BOT)
    moves = table.entries.filter(kind=Entry.Kind.MOVE, by__in=own).exclude(move__in=table.game.asides)
    return set(range(table.players)) - {seats[0] for seats in moves.values_list("seats", flat=True)}


def _locked_ratings(table: Table) -> list[Rating | None]:
    """Each seat's rating, locked in a fixed order to avoid deadlocks.

    It is None for a deleted account, and for a seat that changed hands, since nobody played all of its game.
    """
    start = {"mu": Skill().mu, "sigma": Skill().sigma, "points": Skill().points}
    shared = set(table.rulings.filter(kind=Ruling.Kind.SUBSTITUTE).values_list("seat", flat=True))
    players = [
        (0, "") if seat.number in shared else (seat.user_id or 0, seat.bot) for seat in table.all_seats
    ]
    locked = Rating.objects.select_for_update()
    found = {
        (user_id, bot): locked.get_or_create(
            start, slug=table.game.rated_as, user_id=user_id or None, bot=bot
        )[0]
        for user_id, bot in sorted(set(players))
        if user_id or bot
    }
    return [found.get(player) for player in players]
