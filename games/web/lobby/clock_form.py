"""The fields that choose a table's clock."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings

from games.clock import DEFAULT_SECONDS, LONGEST_SECONDS, Clock
from games.web.lobby import terms

HOUR, DAY = 3600, 86400
PRESETS = (600, HOUR, 12 * HOUR, DAY, 2 * DAY, DEFAULT_SECONDS, 7 * DAY, 14 * DAY)
NO_CLOCK = "none"


class ClockForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        least = settings.KINGPOST_MIN_CLOCK
        lengths = [length for length in PRESETS if length >= least] or [least] * (least <= LONGEST_SECONDS)
        self.fields["per_move"] = forms.ChoiceField(
            label="Time for each move",
            help_text="A reminder goes out by mail when a quarter of the time is left.",
            choices=[*((n, terms.span(timedelta(seconds=n))) for n in lengths), (NO_CLOCK, "No clock")],
            initial=next((length for length in lengths if length >= DEFAULT_SECONDS), NO_CLOCK),
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a time from the list."),
        )

    def clock(self) -> Clock | None:
        chosen = self.cleaned_data["per_move"]
        return None if chosen == NO_CLOCK else Clock(per_move=int(chosen))
