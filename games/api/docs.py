"""The schema and the page that shows it. Neither needs a token."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe


@require_safe
@gzip_page
@conditional_page
def schema(request: HttpRequest) -> HttpResponse:
    # Imported late, because the generator loads Django's test tools, and few sites are asked for the schema.
    from games.api.openapi.generator import document

    return JsonResponse(document(), headers={"Cache-Control": "no-cache"})


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
