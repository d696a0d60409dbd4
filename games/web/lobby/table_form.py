"""The new-table form, built from what the registry says of a game."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict

from accounts.models import User
from games.domain.refusals import Invalid
from games.models import Seat, Table
from games.services.opening import plans
from games.services.opening.plans import TablePlan
from games.store import company
from games.web.common import catalogue, terms
from games.web.common.fields import CHOOSE_ONE, option_field, radios
from games.web.lobby import lengths
from games.web.lobby.clock_form import ClockForm
from games.web.lobby.seat_form import BOT, FRIEND, ME, OPEN, SeatForm
from rules_engine import referee
from rules_engine.errors import SetupError
from rules_engine.phrases import listing
from rules_engine.protocol import AnyGame, Option, OptionValue

SPOILT = dict.fromkeys(("required", "invalid"), "This form was incomplete. Check it and send it again.")


@dataclass(frozen=True)
class LengthRow:
    length: lengths.Length
    recommended: bool
    # By company, such as "2 of 4" for two people at four seats. Only that of `company` is shown at first.
    estimates: dict[str, str]
    company: str


@dataclass(frozen=True)
class SeatRow:
    form: SeatForm
    # For each seat count that has this seat, the seat's team, if any. The stylesheet shows the one chosen.
    teams: dict[int, str]


@dataclass(frozen=True)
class OptionRow:
    option: Option
    field: forms.BoundField

    @property
    def needs(self) -> str:
        return listing(map(str, self.option.seat_counts or ()), "or")


class TableForm(forms.Form):
    """Holds a form for every seat that the game could have, and reads as many as were asked for."""

    key = forms.RegexField(r"^[0-9a-f]{32}\Z", error_messages=SPOILT)
    on_timeout = radios("When time runs out", terms.ON_TIMEOUT, Table.OnTimeout.BOT)
    visibility = radios("Who can see it", terms.VISIBILITY, Table.Visibility.PRIVATE)
    seating = radios("Who sits where", terms.SEATING, Table.Seating.RANDOM)
    rated = forms.BooleanField(label=terms.RATED.title, help_text=terms.RATED.help, required=False)
    hold = forms.BooleanField(
        label="Hold the start so that I can add entropy",
        help_text="You see the seed's hash first, mix in words of your own, then let the game begin.",
        required=False,
    )

    def __init__(
        self, data: QueryDict | None, game: AnyGame, creator: User, friend: str = "", **kwargs: Any
    ) -> None:
        """Starts with `friend` in the second seat, if given."""
        super().__init__(data, **kwargs)
        self.game, self.creator = game, creator
        if creator.is_guest or not game.skill:
            del self.fields["rated"]
        self.fields["players"] = forms.TypedChoiceField(
            label="Number of seats",
            choices=[(count, f"{count} seats") for count in game.seat_counts],
            coerce=int,
            initial=2 if friend and 2 in game.seat_counts else max(game.seat_counts),
            widget=forms.RadioSelect if len(game.seat_counts) > 1 else forms.HiddenInput,
            error_messages=dict.fromkeys(CHOOSE_ONE, f"{game.title} is for {catalogue.Shelved(game).seats}."),
        )
        # A form that names no length, as one loaded before an upgrade, opens the game of its address.
        self.lengths = lengths.of(game) if data is None or "how_long" in data else None
        self.options = self.lengths.other_options if self.lengths else game.options
        if self.lengths:
            self.fields["how_long"] = forms.ChoiceField(
                choices=[(length.key, length.title) for length in self.lengths.offered],
                initial=self.lengths.with_people,
                error_messages=CHOOSE_ONE,
            )
        for option in self.options:
            self.fields[f"option-{option.name}"] = option_field(option)
        self.clock_form = ClockForm(data, prefix="clock", zone=creator.time_zone)
        known = company.recent_names(creator)
        self.seat_forms = [
            SeatForm(
                data,
                game=game,
                me=creator,
                known=known,
                prefix=f"seat{n}",
                initial={"holder": OPEN if n else ME},
            )
            for n in range(max(game.seat_counts))
        ]
        if friend:
            self.seat_forms[1].initial = {"holder": FRIEND, "name": friend}

    def folded_part_differs(self) -> bool:
        """Whether a rarely used field was changed, so that a redisplayed form must unfold that section."""
        folded = [self["on_timeout"], self.clock_form["vacation"], self["seating"], self["hold"]]
        return self.is_bound and any(field.field.has_changed(field.initial, field.data) for field in folded)

    def seat_rows(self) -> list[SeatRow]:
        counts = self.game.seat_counts
        return [
            SeatRow(form, {count: catalogue.team_of(self.game, count, n) for count in counts if n < count})
            for n, form in enumerate(self.seat_forms)
        ]

    def option_rows(self) -> list[OptionRow]:
        return [OptionRow(option, self[f"option-{option.name}"]) for option in self.options]

    def length_rows(self) -> list[LengthRow]:
        if self.lengths is None:
            return []
        counts = self.game.seat_counts
        players = next((count for count in counts if str(count) == str(self["players"].value())), max(counts))
        holders = [str(form["holder"].value()) for form in self.seat_forms[:players]]
        people = max(sum(not holder.startswith(BOT) for holder in holders), 1)
        return [
            LengthRow(
                length,
                length.key == self.lengths.recommended(people),
                {
                    f"{n} of {seats}": length.estimate(seats, n)
                    for seats in counts
                    for n in range(1, seats + 1)
                },
                f"{people} of {players}",
            )
            for length in self.lengths.offered
        ]

    def clean(self) -> None:
        if "players" in self.cleaned_data:
            self._check_seats()
            self._check_options()

    def is_valid(self) -> bool:
        return super().is_valid() and all(
            form.is_valid() for form in [self.clock_form, *self._seats_wanted()]
        )

    def plan(self) -> TablePlan:
        plan = TablePlan(
            game=self._chosen_game().slug,
            seats=[form.plan() for form in self._seats_wanted()],
            options=self._options(),
            clock=self.clock_form.clock(),
            on_timeout=self.cleaned_data["on_timeout"],
            visibility=self.cleaned_data["visibility"],
            seating=self.cleaned_data["seating"],
            rated=self.cleaned_data.get("rated", False),
            hold=self.cleaned_data["hold"],
        )
        # The plan is part of the idempotency key. If a browser restores the form and the user then changes
        # it, they want a second table.
        return replace(plan, key=f"{self.cleaned_data['key']} {plan!r}")

    def _seats_wanted(self) -> list[SeatForm]:
        return self.seat_forms[: self.cleaned_data["players"]]

    def _options(self) -> dict[str, OptionValue]:
        chosen = {option.name: self.cleaned_data.get(f"option-{option.name}") for option in self.options}
        length = self._length()
        # A switch that is off is left out, since the game of this length may not have it.
        wanted = {name: value for name, value in chosen.items() if value or (value is False and not length)}
        return wanted | dict(length.options if length else {})

    def _length(self) -> lengths.Length | None:
        return self.lengths.find(self.cleaned_data.get("how_long")) if self.lengths else None

    def _chosen_game(self) -> AnyGame:
        return length.game if (length := self._length()) else self.game

    def _check_seats(self) -> None:
        """Validates each seat against an unsaved table, so that each error appears beside its own field."""
        wanted = self._seats_wanted()
        table = Table(creator=self.creator, slug=self.game.slug, rules=self.game.rules, players=len(wanted))
        table.rated = self.cleaned_data.get("rated", False)
        table.all_seats = [Seat(table=table, number=number) for number in range(table.players)]
        for seat, form in zip(table.all_seats, wanted, strict=True):
            if form.is_valid():
                try:
                    plans.assign(table, seat, form.plan())
                except Invalid as refusal:
                    form.refuse(refusal.detail)
        if table.seat_of(self.creator.pk) is None and wanted[0].is_valid():
            wanted[0].add_error("holder", "One of the seats must be yours.")

    def _check_options(self) -> None:
        game = self._chosen_game()
        for name, value in self._options().items():
            if all(option.name != name for option in game.options):
                self.add_error(
                    f"option-{name}",
                    f"{game.title} does not have this. Switch it off, or choose another length.",
                )
                continue
            try:
                referee.settle_options(game, self.cleaned_data["players"], {name: value})
            except SetupError as error:
                self.add_error(f"option-{name}", str(error))
