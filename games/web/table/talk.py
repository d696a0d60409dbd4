"""Sending a line of chat, saving a note, and reading the whole chat."""

import hashlib
import re

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.domain.refusals import Invalid, NotFound, Refusal, WrongStatus
from games.models.redacted import redact
from games.perspective import Perspective
from games.services.playing import talk
from games.web.forms.answers import TOKEN_FIELD
from games.web.forms.repeats import recognises_repeats
from games.web.table import access, chat, display

LINES_A_PAGE = 100
# Its value is "kept" or "refused". talk.js ignores any response without it.
TALK_HEADER = "Kingpost-Talk"
CHANGED = "Not saved, because you changed this note in another tab or on another device. There it says:"


@require_http_methods(["GET", "HEAD", "POST"])
@access.table_view
def whole_chat(request: HttpRequest, table_id: str) -> HttpResponse:
    user = access.player(request)
    if request.method == "POST":
        return _say(request, table_id)
    seen = access.perspective(request, table_id)
    if "newest" in request.GET and access.from_script(request):
        return _newer_lines(request, seen)
    stored = talk.lines(seen.table, user)
    # The template gets the page, and a stored line would lead it to the table's row.
    pages = Paginator(range(stored.count()), LINES_A_PAGE)
    page = pages.get_page(request.GET.get("page", pages.num_pages))
    first = (page.number - 1) * LINES_A_PAGE
    lines = chat.shown(seen, stored[first : first + LINES_A_PAGE])
    context = {"table": seen.redacted_table, "page": page, "lines": lines}
    return render(request, "table/whole_chat.html", context)


def _newer_lines(request: HttpRequest, seen: Perspective) -> HttpResponse:
    """For the poll of a table that has not started. Later, the lines come with the board."""
    latest = chat.latest(seen)
    if latest is None or request.GET["newest"] == str(latest.newest):
        return HttpResponse(status=204)
    response = render(
        request, "lobby/waiting_chat.html#lines", {"table": seen.redacted_table, "chat": latest}
    )
    response[TALK_HEADER] = "kept"
    return response


@recognises_repeats
@require_POST
@access.table_view
def mark_read(request: HttpRequest, table_id: str) -> HttpResponse:
    number = request.POST.get("number", "")
    if not re.fullmatch(r"[0-9]{1,10}", number):
        raise Invalid("number", "That is not the number of a chat line.")
    talk.mark_read(table_id, access.player(request), int(number))
    return HttpResponse(status=204) if access.from_script(request) else redirect("table", table_id)


def _say(request: HttpRequest, table_id: str) -> HttpResponse:
    text = request.POST.get("text", "")
    # The masked CSRF token serves as the idempotency key. Each tab has its own, and gets a new one only after
    # a line has arrived, so a retry sends the same key.
    drawing = request.POST.get(TOKEN_FIELD)
    key = hashlib.sha256(drawing.encode()).hexdigest() if drawing else request.POST.get("key", "")
    try:
        line = talk.say(table_id, access.player(request), text, key)
    except Refusal as refusal:
        return _refused(request, table_id, refusal, "chat", text)
    if not access.from_script(request):
        return redirect(f"{line.table.get_absolute_url()}#chat")
    return _outcome(request, "chat", "kept", {"table": redact(line.table)})


@require_POST
@access.table_view
def note(request: HttpRequest, table_id: str) -> HttpResponse:
    user, typed = access.player(request), request.POST.get("text", "")
    text, version = typed, request.POST.get("replace") or request.POST.get("version")
    merging = "merge" in request.POST
    if merging:
        other = talk.note(access.perspective(request, table_id).table, user)
        text, version = _merged(other, typed), talk.note_version(other)
    # If the note is refused, the form keeps the version that it was sent with.
    unsaved = {"note_version": request.POST.get("version", "")}
    try:
        text = talk.set_note(table_id, user, text, version)
    except talk.NoteChanged as changed:
        other_note = {"other_note": changed.text, "other_version": talk.note_version(changed.text)}
        return _refused(request, table_id, WrongStatus(CHANGED), "note", typed, **unsaved, **other_note)
    except Refusal as refusal:
        return _refused(request, table_id, refusal, "note", typed, **unsaved)
    if not access.from_script(request):
        return redirect(f"{access.perspective(request, table_id).table.get_absolute_url()}#notes")
    return _outcome(request, "note", "kept", {"saved": True, "note": text, "merged": merging})


def _merged(other: str, mine: str) -> str:
    """The other note, and then those of my lines that it lacks."""
    lines = other.splitlines()
    return "\n".join(lines + [line for line in mine.splitlines() if line not in lines])


def _refused(
    request: HttpRequest, table_id: str, refusal: Refusal, form: str, text: str, **more: str
) -> HttpResponse:
    """Says why beside the form, which keeps what was typed."""
    if isinstance(refusal, NotFound):
        raise refusal
    seen = access.perspective(request, table_id)
    if seen.seat is None or not (seen.table.started_at or access.from_script(request)):
        raise refusal
    typed = {f"{form}_refusal": refusal.detail, f"{form}_draft": text.replace("\0", ""), **more}
    if access.from_script(request):
        return _outcome(request, form, "refused", {"table": seen.redacted_table, **typed})
    return display.whole_page(request, seen, refusal.status, **typed)


def _outcome(request: HttpRequest, form: str, outcome: str, context: dict[str, object]) -> HttpResponse:
    response = render(request, f"table/{form}_outcome.html", context)
    response[TALK_HEADER] = outcome
    return response
