"""Form fields that the new-table and new-tournament forms share."""

from django import forms
from django.utils.html import format_html

from games.web.common import catalogue, terms
from rules_engine.protocol import Option

CHOOSE_ONE = dict.fromkeys(("required", "invalid_choice"), "Choose one of these.")


def radios(label: str, choices: dict[str, terms.Term], initial: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=[
            (value, format_html('<span>{}<span class="help">{}</span></span>', term.title, term.help))
            for value, term in choices.items()
        ],
        initial=initial,
        widget=forms.RadioSelect,
        error_messages=CHOOSE_ONE,
    )


def option_field(option: Option) -> forms.Field:
    initial = option.default if option.recommended is None else option.recommended
    if isinstance(initial, bool):
        return forms.BooleanField(label=option.title, help_text=option.help, initial=initial, required=False)
    return forms.ChoiceField(
        label=option.title,
        help_text=option.help,
        choices=[
            (value, catalogue.value_label(value) + (" (recommended)" if value == option.recommended else ""))
            for value in option.values
        ],
        initial=initial,
        # A form that was loaded before an upgrade lacks it.
        required=not option.added_later,
        widget=forms.RadioSelect,
        error_messages=CHOOSE_ONE,
    )
