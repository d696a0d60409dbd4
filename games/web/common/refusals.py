"""The one place where a `Refusal` becomes a page.

A view can let a refusal propagate, and the middleware answers it. A view catches one only to show the reason
on a page of its own, such as a form that must keep what was typed.
"""

from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from games.domain.refusals import Invalid, InvitationTooLate, NotFound, Refusal, Throttled


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        response = page(request, exception)
        add_never_cache_headers(response)
        return response


def page(request: HttpRequest, refusal: Refusal, table_id: str = "") -> HttpResponse:
    """The page that gives the reason, with a link back to the table if there is one.

    `NotFound` raises `Http404`, so that something private looks the same as a mistyped address.
    """
    if isinstance(refusal, InvitationTooLate):
        return render(request, "lobby/too_late.html", {"reason": refusal.detail}, status=410)
    if isinstance(refusal, NotFound):
        raise Http404(refusal.detail) from None
    # If it is the table's own page that is refused, a link to it would lead back here.
    is_the_table = request.path.endswith(f"/tables/{table_id}/")
    context = {"reason": refusal.detail, "table_id": "" if is_the_table else table_id}
    response = render(request, "refused.html", context, status=refusal.status)
    if isinstance(refusal, Throttled):
        response["Retry-After"] = str(refusal.retry_after)
    return response


def show_on(form: BaseForm, refusal: Refusal) -> None:
    """Puts the reason beside the field that it names, or else at the top of the form."""
    field = refusal.field if isinstance(refusal, Invalid) and refusal.field in form.fields else None
    form.add_error(field, refusal.detail)
