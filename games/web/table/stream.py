"""The stream that tells a table's page when to fetch itself again."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from games.domain.refusals import Refusal, Throttled
from games.perspective import Perspective
from games.store import lookup
from games.streams import sse, subscriptions
from games.wording.nicknames import with_nicknames


@never_cache
@require_GET
def table_stream(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        subscriptions.watch(request, f"table:{lookup.checked_id(table_id)}")
        table = lookup.visible_table(table_id, request.user.pk, request.GET.get("invite", ""))
        version = Perspective(with_nicknames(table), request.user.pk).version
    except Refusal as refusal:
        headers = {"Retry-After": str(refusal.retry_after)} if isinstance(refusal, Throttled) else {}
        return HttpResponse(refusal.detail, "text/plain; charset=utf-8", refusal.status, headers=headers)
    subscription = subscriptions.of(request)
    news = sse.frame("change", version) if version != subscription.cursor else ""
    subscription.cursor = version
    return HttpResponse(news, content_type=sse.MEDIA_TYPE)
