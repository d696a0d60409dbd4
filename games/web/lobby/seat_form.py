"""The fields that say who is wanted in one seat."""

from collections.abc import Sequence
from typing import Any

from django import forms

from accounts.models import User
from games.services.opening.plans import SeatPlan
from rules_engine import bots
from rules_engine.protocol import AnyGame

ME, FRIEND, OPEN, BOT = "me", "friend", "open", "bot-"
# Followed by the name of someone I have played with.
KNOWN = "known-"
NAME_ATTRS = {
    "placeholder": "Their username",
    "autocomplete": "off",
    "autocapitalize": "none",
    "spellcheck": "false",
}


class SeatForm(forms.Form):
    holder = forms.ChoiceField()
    # Used only when the holder is a friend. `plans.assign` validates it.
    name = forms.Field(required=False, widget=forms.TextInput(NAME_ATTRS))

    def __init__(
        self, *args: Any, game: AnyGame, me: User | None = None, known: Sequence[str] = (), **kwargs: Any
    ) -> None:
        """Offers the seat to `me` too, if given, and suggests the people who are `known`."""
        super().__init__(*args, **kwargs)
        self.me = me
        # The suggestions may have changed since the page was loaded. `plans.assign` checks the name anyway.
        chosen = self.data.get(self.add_prefix("holder"), "")
        if chosen.startswith(KNOWN) and chosen != KNOWN:
            known = list(dict.fromkeys([*known, chosen.removeprefix(KNOWN)]))
        self.fields["holder"] = forms.ChoiceField(
            choices=[
                *([(ME, f"Me ({me.username})")] if me else []),
                (OPEN, "Open seat"),
                (FRIEND, "A friend, by name"),
                *([("People I have played with", [(KNOWN + name, name) for name in known])] if known else []),
                *((BOT + level, f"{level.capitalize()} bot") for level in bots.levels(game)),
            ],
            error_messages=dict.fromkeys(
                ("required", "invalid_choice"), "Choose who sits here from the list."
            ),
        )

    def clean_name(self) -> str:
        name: str = (self.cleaned_data["name"] or "").strip()
        if self.cleaned_data.get("holder") == FRIEND and not name:
            raise forms.ValidationError(
                "Type your friend's username, or leave the seat open and send a link."
            )
        return name

    def plan(self) -> SeatPlan:
        holder: str = self.cleaned_data["holder"]
        if holder.startswith(BOT):
            return SeatPlan(bot=holder.removeprefix(BOT))
        if holder.startswith(KNOWN):
            return SeatPlan(user=holder.removeprefix(KNOWN))
        if holder == ME and self.me:
            return SeatPlan(user=self.me.username)
        return SeatPlan(user=self.cleaned_data["name"] if holder == FRIEND else "")

    def refuse(self, reason: str) -> None:
        """Puts the reason beside the field that caused it."""
        self.add_error("name" if self.cleaned_data.get("holder") == FRIEND else "holder", reason)
