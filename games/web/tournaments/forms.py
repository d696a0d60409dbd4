"""The form that makes a tournament, and those of an organiser's acts. The services check their meaning."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from games.domain.tournaments.meetings import Result
from games.models.clubs import LONGEST_NAME
from games.models.rulings import LONGEST_REASON
from games.models.tournaments import Player, Tournament
from games.services.competitions.tournaments import creating, rulings
from games.services.competitions.tournaments.creating import TournamentPlan
from games.store.tournament_overview import ShownFixture
from games.web.common import terms
from games.web.common.fields import option_field, radios
from games.web.common.terms import Term
from games.web.lobby.clock_form import NO_CLOCK, ClockForm
from games.web.tournaments.terms import DUPLICATE
from games.wording import tournaments as words
from rules_engine.protocol import AnyGame

Format, Partners = Tournament.Format, Tournament.Partners
VACATIONS = {"": "Only in a round robin", "yes": "Allowed", "no": "Not allowed"}


def _number(label: str, choices: dict[Any, Any], initial: int | None, help_text: str = "") -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=list(choices.items()),
        coerce=int,
        empty_value=None,
        initial=initial,
        required=False,
        help_text=help_text,
    )


class TournamentForm(ClockForm):
    name = forms.CharField(label="Name", max_length=LONGEST_NAME)
    format = radios("Format", {key: Term(*said) for key, said in words.FORMATS.items()}, Format.ROUND_ROBIN)
    partners = radios(
        "Partners",
        {key: Term(*words.PARTNERS[key]) for key in (Partners.FIXED, Partners.CHANGING)},
        Partners.FIXED,
    )
    duplicate = forms.BooleanField(label=DUPLICATE.title, help_text=DUPLICATE.help, required=False)
    size = _number("Entrants", {size: size for size in creating.CUP_SIZES}, creating.USUAL_CUP)
    at_once = _number(
        "Games at a time", {n: n for n in range(1, creating.MOST_AT_ONCE + 1)}, creating.USUAL_AT_ONCE
    )
    rounds = _number(
        "Rounds",
        {"": "To suit the field"} | {str(n): str(n) for n in range(1, creating.MOST_ROUNDS + 1)},
        None,
        "There are never more than half as many rounds as entrants.",
    )
    away = forms.ChoiceField(
        label="Vacations",
        choices=list(VACATIONS.items()),
        required=False,
        help_text="In a Swiss or a cup, one person's vacation would hold up everybody.",
    )
    rated = forms.BooleanField(
        label=terms.RATED.title, help_text=terms.RATED.help, initial=True, required=False
    )

    def __init__(self, data: QueryDict | None, game: AnyGame, zone: str, **kwargs: Any) -> None:
        super().__init__(data, zone=zone, **kwargs)
        self.game, self.seats = game, creating.seats_for(game) or 2
        per_move: Any = self.fields["per_move"]
        per_move.choices = [choice for choice in per_move.choices if choice[0] != NO_CLOCK]
        if self.seats == 2:
            del self.fields["partners"]
        else:
            self.fields["size"].label = "Pairs"
        if game.match is None:
            del self.fields["duplicate"]
        self.options = [
            option for option in game.options if self.seats in (option.seat_counts or [self.seats])
        ]
        for option in self.options:
            self.fields[f"option-{option.name}"] = option_field(option)

    def option_fields(self) -> list[forms.BoundField]:
        return [self[f"option-{option.name}"] for option in self.options]

    def plan(self, club_id: str | None) -> TournamentPlan:
        """Leaves out the fields of other formats, which the page hides."""
        chosen = self.cleaned_data
        form, clock = chosen["format"], self.clock()
        assert clock is not None
        vacation = chosen["away"] == "yes" if chosen["away"] else creating.usual_clock(form).vacation
        return TournamentPlan(
            chosen["name"],
            self.game.slug,
            form,
            club_id,
            {o.name: value for o in self.options if (value := chosen[f"option-{o.name}"]) != ""},
            replace(clock, vacation=vacation),
            rated=chosen["rated"],
            partners=chosen.get("partners") if form == Format.ROUND_ROBIN else None,
            duplicate=chosen.get("duplicate", False),
            at_once=chosen["at_once"] if form == Format.ROUND_ROBIN else None,
            rounds=chosen["rounds"] if form == Format.SWISS else None,
            size=chosen["size"] if form == Format.CUP else None,
        )


def _name_input() -> forms.TextInput:
    return forms.TextInput({"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"})


class EntryForm(forms.Form):
    partner = forms.CharField(
        label="Your partner's name",
        help_text="They are asked to enter too. Leave it empty to play with anyone.",
        required=False,
        max_length=100,
        widget=_name_input(),
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(label="Reason", help_text="The players will see it.", max_length=LONGEST_REASON)


class WithdrawForm(ReasonForm):
    field_order = ["player", "substitute", "reason"]

    def __init__(self, *args: Any, players: list[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [(rulings.handle(player), player.name) for player in players]
        choices.sort(key=lambda choice: choice[1].lower())
        # Not a ChoiceField, so that a name from an old page gets the service's own answer.
        widget = forms.Select(choices=[("", "Choose a player"), *choices])
        self.fields["player"] = forms.CharField(label="Player", widget=widget)
        self.order_fields(self.field_order)


class SubstituteForm(WithdrawForm):
    substitute = forms.CharField(label="The substitute's name", max_length=100, widget=_name_input())


class DecisionForm(ReasonForm):
    def __init__(self, *args: Any, game: ShownFixture, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        results: dict[str, Term] = {
            Result.HOME: Term(f"Award it to {game.home_name}"),
            Result.AWAY: Term(f"Award it to {game.away_name}"),
            Result.SHARED: Term("A shared win", "1 point each."),
            Result.VOID: Term("Void it", "No points for either side. In a cup, it is replayed once."),
        }
        self.fields["result"] = radios("Result", results, "")
        self.order_fields(["result", "reason"])
