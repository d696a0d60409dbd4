"""The form that reports a person to the operator."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import dateformat, timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.domain.refusals import Refusal
from games.models import Table
from games.models.reports import Report
from games.models.tables import CODE_LENGTH
from games.services.people import reports
from games.store import profiles
from games.web.people.access import me, person_or_404

TABLES_OFFERED = 20


class ReportForm(forms.Form):
    # The service validates both fields, so that the page and the API agree.
    table = forms.Field(label="Where did it happen?", required=False)
    reason = forms.Field(
        label="What happened?",
        required=False,
        widget=forms.Textarea({"rows": 5, "maxlength": Report.REASON_LENGTH}),
        help_text="A line or two helps the operator to act.",
    )

    def __init__(self, data: QueryDict | None, tables: list[Table], chosen: str) -> None:
        super().__init__(data, initial={"table": chosen})
        choices = [("", "Not at a table"), *((table.id, _label(table)) for table in tables)]
        self.fields["table"].widget = forms.Select(choices=choices) if tables else forms.HiddenInput()


def _label(table: Table) -> str:
    return f"{table.game.title}, opened {dateformat.format(timezone.localtime(table.created_at), 'j M, H:i')}"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def report(request: HttpRequest, name: str) -> HttpResponse:
    person, asked = person_or_404(name), request.GET.get("table", "")
    theirs = profiles.tables_of(person, request.user.pk).order_by("-created_at")
    chosen = list(theirs.filter(pk=asked)) if asked.isalnum() and len(asked) == CODE_LENGTH else []
    tables = list(dict.fromkeys([*chosen, *theirs[:TABLES_OFFERED]]))
    form = ReportForm(request.POST if request.method == "POST" else None, tables, asked if chosen else "")
    status = 200
    if form.is_valid():
        try:
            reports.report(me(request), person, request.POST.get("reason", ""), request.POST.get("table", ""))
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            status = refusal.status
        else:
            messages.success(request, "Thank you. The site's operator has your report.")
            return redirect("profile", person.username)
    return render(request, "people/report.html", {"person": person, "form": form}, status=status)
