"""The form for a person's mail preferences."""

from datetime import time

from django import forms
from django.http import QueryDict

from accounts.models.user import MailMode
from games.notices.email.preferences import MailPreferences

MODES = [
    (MailMode.AT_ONCE, "At once"),
    (MailMode.DIGEST, "In a daily digest"),
    (MailMode.WARNINGS, "Only when time is short"),
    (MailMode.NONE, "Never"),
]
HOURS = [("", "Not set"), *((str(hour), f"{hour:02}:00") for hour in range(24))]


def hour_field(label: str, help_text: str = "") -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=HOURS, coerce=int, empty_value=None, required=False, help_text=help_text
    )


class MailForm(forms.Form):
    mail_mode = forms.ChoiceField(
        label="Send me game mail",
        choices=MODES,
        widget=forms.RadioSelect,
        help_text="A last warning comes at once. With never, your time may run out unwarned.",
    )
    digest_at = forms.TimeField(
        label="Time of the daily digest", widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )
    quiet_from = hour_field("Quiet from")
    quiet_until = hour_field("Quiet until")

    def __init__(self, data: QueryDict | None, current: MailPreferences) -> None:
        digest_at = time(current.digest_hour, current.digest_minute)
        super().__init__(data, initial=vars(current) | {"digest_at": digest_at})
        self.fields["quiet_until"].help_text = (
            "Mail and notifications wait until your quiet hours end. "
            "A mailed last warning never waits, and a digest keeps its time."
        )

    def wanted(self) -> MailPreferences:
        chosen, at = self.cleaned_data, self.cleaned_data["digest_at"]
        return MailPreferences(
            chosen["mail_mode"], at.hour, at.minute, chosen["quiet_from"], chosen["quiet_until"]
        )
