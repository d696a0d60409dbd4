"""The schema and the page that shows it. Neither needs a token."""

import json
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

from games.api.openapi.generator import document


@cache
def schema_text() -> str:
    return json.dumps(document(), indent=1, ensure_ascii=False) + "\n"


@require_safe
@gzip_page
@conditional_page
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(schema_text(), content_type="application/json", headers={"Cache-Control": "no-cache"})


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
