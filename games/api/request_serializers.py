"""Serializers for request bodies and query strings. They check form; the services check meaning."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from games.domain.clock import Clock
from games.models import Table
from games.services.opening.lobby import LONGEST_ENTROPY
from games.services.opening.plans import SeatPlan, TablePlan
from rules_engine import registry

# Marks the schema of a `ClosedInput`. `openapi.finishing` turns it into `additionalProperties: false`.
CLOSED = "x-closed"


class Input(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any) -> Any:
        serializer = cls(data=data)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data


@extend_schema_serializer(extensions={CLOSED: True})
class ClosedInput(Input):
    """Refuses unknown fields, so that a misspelt field does not silently get its default."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := sorted(data.keys() - self.fields.keys())):
            message = f"There is no such field. There are: {', '.join(self.fields)}."
            raise serializers.ValidationError({unknown[0][:60]: [message]})
        return super().to_internal_value(data)


class BoundedList(serializers.ListField):
    """Refuses a list that is too long before looking at its items. DRF's own validates them all first."""

    def run_child_validation(self, data: Any) -> Any:
        if self.max_length is not None and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().run_child_validation(data)


class SeatInput(ClosedInput):
    user = serializers.CharField(required=False, max_length=100)
    bot = serializers.CharField(required=False, max_length=100)
    open = serializers.BooleanField(required=False)

    def validate(self, attrs: dict[str, Any]) -> SeatPlan:
        if sum(map(bool, attrs.values())) != 1:
            raise serializers.ValidationError(
                'A seat is one of {"user": NAME}, {"bot": LEVEL} and {"open": true}.'
            )
        return SeatPlan(user=attrs.get("user", ""), bot=attrs.get("bot", ""))


class ClockInput(ClosedInput):
    per_move = serializers.IntegerField(required=False, help_text="Seconds for each turn.")
    bank = serializers.IntegerField(
        required=False, help_text="In place of `per_move`: seconds to start with."
    )
    increment = serializers.IntegerField(required=False, help_text="Seconds added to the bank after a turn.")
    cap = serializers.IntegerField(required=False, help_text="The most seconds that the bank may hold.")
    weekend_zone = serializers.CharField(
        required=False, max_length=64, help_text="A time zone whose Saturdays and Sundays do not count."
    )
    vacation = serializers.BooleanField(required=False, help_text="False if vacations do not stop the clock.")

    def validate(self, attrs: dict[str, Any]) -> Clock:
        return Clock(**attrs)


class TableInput(ClosedInput):
    game = serializers.CharField(max_length=100, help_text="A `slug` from the list of games.")
    seats = BoundedList(child=SeatInput(), max_length=10, help_text="One of them must be mine.")
    options = serializers.DictField(required=False, help_text="Any of the game's options, by name.")
    clock = ClockInput(
        required=False, allow_null=True, help_text="By default three days a move. Null for none."
    )
    on_timeout = serializers.ChoiceField(Table.OnTimeout.values, required=False)
    visibility = serializers.ChoiceField(Table.Visibility.values, required=False)
    seating = serializers.ChoiceField(Table.Seating.values, required=False)
    rated = serializers.BooleanField(required=False)
    hold = serializers.BooleanField(
        required=False, help_text="Play waits until I release the table, so that I can add entropy first."
    )

    def validate(self, attrs: dict[str, Any]) -> TablePlan:
        return TablePlan(**attrs)


class EntropyInput(Input):
    entropy = serializers.CharField(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        max_length=LONGEST_ENTROPY,
        help_text="Any one line. Seating, shuffles and rolls derive from it and from the table's seed.",
    )


class JoinInput(EntropyInput):
    invite = serializers.CharField(
        default="",
        allow_blank=True,
        allow_null=True,
        max_length=100,
        help_text="The table's `invite`, for an open seat at a private table.",
    )
    seat = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=0,
        max_value=99,
        help_text="The open seat to take, and so the team. Ignored if I am invited to one.",
    )


class MoveInput(Input):
    move = serializers.CharField(max_length=1000, help_text="One of `legal_moves`, in any case and spacing.")
    prompt = serializers.CharField(max_length=100, help_text="The `prompt` of the table as I last saw it.")


class TableQuery(Input):
    invite = serializers.CharField(
        required=False, help_text="The table's `invite`, to see a private table before joining it."
    )


class PageQuery(Input):
    cursor = serializers.CharField(default="", max_length=200, help_text="Follow `next` to get one.")
    limit = serializers.IntegerField(default=50, min_value=1, max_value=200)


class GameQuery(PageQuery):
    game = serializers.ChoiceField(
        [game.slug for game in registry.games()], required=False, help_text="Only the tables of this game."
    )


class TablesQuery(GameQuery):
    turn = serializers.ChoiceField(["mine"], required=False, help_text="Only the tables that await me.")
    status = serializers.ChoiceField(Table.Status.values, required=False)


class LobbyQuery(GameQuery):
    status = serializers.ChoiceField(
        ["waiting", "playing"], default="waiting", help_text="Tables with an open seat, or tables to watch."
    )


class PositionQuery(Input):
    step = serializers.IntegerField(
        required=False, min_value=1, help_text="The number of a step in my history. By default, the last."
    )


class HistoryQuery(Input):
    cursor = serializers.IntegerField(default=0, min_value=0, help_text="The number of the last step seen.")
    timeline = serializers.IntegerField(
        required=False, min_value=0, help_text="The table's `timeline` when that step was seen."
    )
    limit = serializers.IntegerField(default=200, min_value=1, max_value=1000)
