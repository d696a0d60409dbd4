"""Taking back what a voided table did to its players' ratings."""

from django.db.models import F

from games.domain import skill
from games.domain.skill import Skill
from games.models.ratings import Rating
from games.services.locked.change import Change


def take_back(change: Change) -> None:
    """Undoes what a locked table did to ratings. Later games keep what they gained or lost."""
    change.table.rating_due_at = None
    for seat in change.seats:
        seat.rating_gained = None
    changes = {each.rating_id: each for each in change.table.rating_changes.all()}
    rated = Rating.objects.filter(pk__in=changes).order_by(F("user").asc(nulls_first=True), "bot")
    for rating in rated.select_for_update():
        undone = changes[rating.pk]
        mu_gained = undone.gained / skill.POINTS_PER_MU if undone.mu_gained is None else undone.mu_gained
        back = Skill(rating.mu - mu_gained, min(rating.sigma - (undone.sigma_gained or 0), Skill().sigma))
        rating.changes.filter(pk__gt=undone.pk).update(points=F("points") + back.points - rating.points)
        rating.mu, rating.sigma, rating.points = back.mu, back.sigma, back.points
        rating.games -= 1
        rating.save()
        undone.delete()
