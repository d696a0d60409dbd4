"""The fields that choose a table's clock."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings

from games.domain.clock import DEFAULT_SECONDS, LONGEST_SECONDS, Clock
from games.web.common import terms

HOUR, DAY = 3600, 86400
PRESETS = (600, HOUR, 12 * HOUR, DAY, 2 * DAY, DEFAULT_SECONDS, 7 * DAY, 14 * DAY)
BANK_PRESETS = (600, HOUR, 6 * HOUR, *PRESETS[2:], 30 * DAY)
NO_CLOCK, BANK = "none", "bank"
# The fields of a time bank, each with its label and default length.
BANK_PARTS = {
    "bank": ("Start with", DEFAULT_SECONDS),
    "increment": ("Each turn", DAY),
    "cap": ("Up to", 7 * DAY),
}
NOT_LISTED = "Choose a time from the list."


def _offered(presets: tuple[int, ...]) -> list[int]:
    least = settings.KINGPOST_MIN_CLOCK
    return [length for length in presets if length >= least] or [least] * (least <= LONGEST_SECONDS)


def _choices(lengths: list[int], suffix: str = "") -> list[tuple[int | str, str]]:
    return [(length, terms.span(timedelta(seconds=length)) + suffix) for length in lengths]


class ClockForm(forms.Form):
    weekend = forms.BooleanField(label="Pause at weekends", required=False)
    vacation = forms.BooleanField(
        label="Allow vacations",
        help_text="A player's clock stops while they are away, within their yearly allowance.",
        initial=True,
        required=False,
    )

    def __init__(self, *args: Any, zone: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.zone = zone
        self.fields["weekend"].help_text = terms.weekends(zone)
        lengths = _offered(PRESETS)
        self.fields["per_move"] = forms.ChoiceField(
            label="Time allowed",
            help_text="A reminder goes out by mail when a quarter of the time is left.",
            choices=[*_choices(lengths, " a move"), (BANK, "A bank of time"), (NO_CLOCK, "No clock")],
            initial=next((length for length in lengths if length >= DEFAULT_SECONDS), NO_CLOCK),
            error_messages=dict.fromkeys(("required", "invalid_choice"), NOT_LISTED),
        )
        lengths = _offered(BANK_PRESETS)
        for name, (label, usual) in BANK_PARTS.items():
            self.fields[name] = forms.TypedChoiceField(
                label=label,
                choices=_choices(lengths),
                coerce=int,
                initial=next((length for length in lengths if length >= usual), None),
                required=self.data.get(self.add_prefix("per_move")) == BANK,
                error_messages=dict.fromkeys(("required", "invalid_choice"), NOT_LISTED),
            )

    def bank_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in BANK_PARTS]

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("per_move") == BANK and not self.errors:
            least = max(chosen["bank"], chosen["increment"])
            if chosen["cap"] < least:
                self.add_error("cap", f"Choose {terms.span(timedelta(seconds=least))} or more.")

    def clock(self) -> Clock | None:
        chosen = self.cleaned_data
        if chosen["per_move"] == NO_CLOCK:
            return None
        if chosen["per_move"] == BANK:
            lengths = {name: chosen[name] for name in BANK_PARTS}
        else:
            lengths = {"per_move": int(chosen["per_move"])}
        zone = self.zone if chosen["weekend"] else None
        return Clock(**lengths, weekend_zone=zone, vacation=chosen["vacation"])
