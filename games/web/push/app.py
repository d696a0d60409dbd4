"""What makes the site an app on a home screen. None of it depends on who is asking."""

import hashlib
import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

PAPER = "#f6f1e7"


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    def icon(name: str, size: int, purpose: str) -> dict[str, str]:
        source = static(f"kingpost/icons/{name}.png")
        return {"src": source, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}

    described = {
        "id": "/",
        "name": "Kingpost",
        "short_name": "Kingpost",
        "description": "Good games, a turn at a time.",
        "lang": "en-GB",
        "start_url": reverse("home"),
        "scope": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [icon("192", 192, "any"), icon("512", 512, "any"), icon("maskable", 512, "maskable")],
        "shortcuts": [{"name": "Play next", "url": reverse("next_table")}],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """The worker's settings and scripts. Their names hold hashes, so any change updates it."""
    site = {
        "version": hashlib.sha256(_offline_page().encode()).hexdigest()[:12],
        "offline": reverse("push:offline"),
        "offlineFiles": [static("kingpost/site.css"), static("kingpost/logo.svg")],
        "icon": static("kingpost/icons/192.png"),
        "badge": static("kingpost/icons/badge.png"),
    }
    scripts = [static("kingpost/push/subscription.js"), static("kingpost/push/worker.js")]
    source = f"const SITE = {json.dumps(site)};\nimportScripts(...{json.dumps(scripts)});\n"
    return HttpResponse(source, content_type="text/javascript; charset=utf-8")


@require_safe
@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    # Rendered without the request, because the browser keeps it for whoever uses the device next.
    return render_to_string("push/offline.html")
