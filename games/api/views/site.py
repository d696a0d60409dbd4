"""The caller's account and the site's games."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.addresses import verified_address
from games.api import outputs, paging
from games.api.access import caller
from games.api.views.base import Route
from rules_engine import registry


class Me(Route):
    @extend_schema(responses=dict)
    def get(self, request: Request) -> Response:
        """The account that the token belongs to."""
        user = caller(request)
        verified = verified_address(user) is not None
        return Response({"username": user.username, "time_zone": user.time_zone, "verified": verified})


class Games(Route):
    @extend_schema(responses=dict)
    def get(self, request: Request) -> Response:
        """Each game, with its seat counts, options and bots."""
        return paging.page(request, [outputs.game(game) for game in registry.games()])
