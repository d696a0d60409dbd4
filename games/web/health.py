"""`/healthz`: 200 when the site can serve, and whether its background work is alive."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Heartbeat
from games.work import heartbeat


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    recently = timezone.now() - heartbeat.longest_gap()
    try:
        alive = set(Heartbeat.objects.filter(at__gte=recently).values_list("name", flat=True))
    except Error:
        return JsonResponse({"ok": False, "database": False}, status=503)
    # A recent sweep proves that Celery beat and the chores worker are both running. The bots' worker records
    # a heartbeat of its own when it is pinged.
    sweep = Heartbeat.SWEEP in alive
    return JsonResponse(
        {"ok": True, "database": True, "sweep": sweep, "worker": sweep and Heartbeat.BOTS in alive}
    )
