"""Scenes for hints and reviews."""

from games.services.results import reviews
from games.store import lookup
from tests.games.api.scenes import scene
from tests.games.api.scenes.tables import reach_turn_of


@scene("get_hint")
def the_owner_is_awaited(world):
    reach_turn_of(world, world.owner)


@scene("get_review", stage="finished")
def the_owner_has_asked(world):
    reviews.ask(lookup.table(world.table.id), world.owner)
