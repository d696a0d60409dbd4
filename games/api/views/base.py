"""What every route shares."""

import hashlib
from typing import Any

from django.utils.cache import get_conditional_response
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import lookup
from games.api import outputs
from games.models import Table
from games.perspective import Perspective


class Route(APIView):
    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response = super().finalize_response(request, response, *args, **kwargs)
        response["Cache-Control"] = "private, no-cache"
        if request.method not in ("GET", "HEAD") or response.status_code != 200:
            return response
        # A hash of the answer itself cannot betray a change that the caller may not see.
        response["ETag"] = f'"{hashlib.sha256(response.render().content).hexdigest()[:32]}"'
        return get_conditional_response(request, etag=response["ETag"], response=response)


def look(request: Request, table_id: str) -> Perspective:
    invite = request.query_params.get("invite", "")
    return Perspective(lookup.visible_table(table_id, request.user.pk, invite), request.user.pk)


def table_answer(request: Request, table: Table, status: int = 200) -> Response:
    return Response(outputs.table(Perspective(table, request.user.pk)), status=status)
