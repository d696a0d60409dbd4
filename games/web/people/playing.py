"""The "Playing" settings: how my moves are made, and my vacation."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.domain.refusals import Invalid
from games.services.playing import vacations
from games.web.people.access import me


class MovesForm(forms.Form):
    confirm_moves = forms.BooleanField(
        label="Confirm each move",
        help_text="Tap a move, then tap it again or press Confirm. With this off, one tap plays it.",
        required=False,
    )
    play_only_move = forms.BooleanField(
        label="Play my only legal move for me",
        help_text="It is played after a random delay, so that nobody can tell you had no choice.",
        required=False,
    )
    auto_next_table = forms.BooleanField(
        label="Go to the next table by itself",
        help_text="After your turn, the most urgent table that awaits you opens.",
        required=False,
    )


class VacationForm(forms.Form):
    days = forms.IntegerField(
        label="Days away, starting now",
        min_value=0,
        error_messages=dict.fromkeys(("required", "invalid", "min_value"), "Give a whole number of days."),
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def playing(request: HttpRequest) -> HttpResponse:
    user = me(request)
    vacation = VacationForm(request.POST if "days" in request.POST else None)
    if vacation.is_valid() and _set_vacation(request, vacation):
        return redirect("home" if "from_home" in request.POST else "playing")
    if "moves" in request.POST:
        _save_moves(request, MovesForm(request.POST))
        return redirect("playing")
    now = timezone.now()
    days_left = vacations.longest_vacation(user, now)
    vacation.fields["days"].widget.attrs.update(min=1, max=days_left)
    context = {
        "moves": MovesForm(initial={name: getattr(user, name) for name in MovesForm.base_fields}),
        "vacation": vacation,
        "away": vacations.is_away(user, now),
        "days_left": days_left,
        "allowance": settings.KINGPOST_VACATION_DAYS,
    }
    return render(request, "people/playing.html", context, status=400 if vacation.errors else 200)


def _save_moves(request: HttpRequest, form: MovesForm) -> None:
    user = me(request)
    form.full_clean()
    for name, value in form.cleaned_data.items():
        setattr(user, name, value)
    user.save(update_fields=form.cleaned_data)
    messages.success(request, "Your settings are saved.")


def _set_vacation(request: HttpRequest, form: VacationForm) -> bool:
    days = form.cleaned_data["days"]
    try:
        vacations.set_vacation(me(request), days)
    except Invalid as refusal:
        form.add_error("days", refusal.detail)
        return False
    messages.success(request, "Enjoy your time away." if days else "Welcome back. Your clocks are running.")
    return True
