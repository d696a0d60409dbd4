"""What a waiting table shows to someone who has been sent its link: a preview, and the seats to pick from."""

from dataclasses import dataclass

from django import forms

from accounts import guests
from games.models import Seat, Table
from games.models.redacted import RedactedSeat, RedactedTable
from games.web.common import catalogue
from rules_engine.phrases import counted, listing


class GuestForm(forms.Form):
    guest_name = forms.Field(
        label="Your name",
        label_suffix="",
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "spellcheck": "false", "required": True}),
    )

    def clean_guest_name(self) -> str:
        typed = (self.cleaned_data["guest_name"] or "").strip()
        return guests.checked_name(typed) if typed else ""


@dataclass(frozen=True)
class Preview:
    title: str
    description: str


@dataclass(frozen=True)
class Side:
    # Empty in a game without partners, whose seats are all listed together.
    name: str
    seats: list[RedactedSeat]


def preview(table: RedactedTable) -> Preview:
    """A chat app keeps this for good, so it says what was true when the link was sent."""
    host = table.seat_of(table.creator_id)
    seated = [seat.name for seat in table.all_seats if seat.user_id and seat.status == Seat.Status.TAKEN]
    open_seats = sum(seat.status == Seat.Status.OPEN for seat in table.all_seats)
    sentences = [f"Join {listing(seated)}."] if seated else []
    if open_seats:
        sentences.append(f"Room for {counted(open_seats, 'more player')}.")
    sentences.append("Play in your browser, a turn at a time.")
    return Preview(
        f"{host.name if host else 'Somebody'} invites you to {table.game.title}", " ".join(sentences)
    )


def sides_to_pick_from(table: RedactedTable) -> list[Side]:
    """Empty if it makes no difference which open seat a newcomer takes and there are no teams to show."""
    sides: dict[str, list[RedactedSeat]] = {}
    for seat in table.all_seats:
        sides.setdefault(catalogue.team_of(table.game, table.players, seat.number), []).append(seat)
    open_seats = sum(seat.status == Seat.Status.OPEN for seat in table.all_seats)
    if "" in sides and (table.seating == Table.Seating.RANDOM or open_seats < 2):
        return []
    return [Side(name, seats) for name, seats in sides.items()]
