"""What every route shares."""

import hashlib
from typing import Any

from django.utils.cache import get_conditional_response
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import representations
from games.api.operations import needed_scope
from games.domain.refusals import Forbidden
from games.models import Table
from games.perspective import Perspective
from games.store import lookup


class Route(APIView):
    """Each method of a route is decorated with an `Operation`."""

    def check_permissions(self, request: Request) -> None:
        token: Any = request.auth
        if token is None:
            raise NotAuthenticated("Send an API token as: Authorization: Bearer TOKEN")
        needed = needed_scope(self, request.method or "")
        if needed not in token.scopes:
            # DRF throttles only the requests that pass the permission check, so count this one here.
            self.check_throttles(request)
            raise Forbidden(f"This token lacks the {needed} scope.")
        super().check_permissions(request)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response = super().finalize_response(request, response, *args, **kwargs)
        response["Cache-Control"] = "private, no-cache"
        if request.method not in ("GET", "HEAD") or response.status_code != 200:
            return response
        # The ETag is a hash of the response body, so it cannot reveal a change that is hidden from the
        # caller.
        response["ETag"] = f'"{hashlib.sha256(response.render().content).hexdigest()[:32]}"'
        return get_conditional_response(request, etag=response["ETag"], response=response)


def look(request: Request, table_id: str) -> Perspective:
    invite = request.query_params.get("invite", "")
    return Perspective(lookup.visible_table(table_id, request.user.pk, invite), request.user.pk)


def table_answer(request: Request, table: Table, status: int = 200) -> Response:
    return Response(representations.table(Perspective(table, request.user.pk)), status=status)
