"""The shapes of what callers send. What the values mean is for the services to check."""

from typing import Any

from rest_framework import serializers

from games.clock import Clock
from games.models import Table
from games.services.plans import SeatPlan, TablePlan


class Input(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any) -> Any:
        serializer = cls(data=data)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data


class ClosedInput(Input):
    """Refuses unknown fields, where a misspelt one would silently give the default."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := sorted(data.keys() - self.fields.keys())):
            message = f"There is no such field. There are: {', '.join(self.fields)}."
            raise serializers.ValidationError({unknown[0][:60]: [message]})
        return super().to_internal_value(data)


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
    game = serializers.CharField(max_length=100)
    seats = serializers.ListField(child=SeatInput(), max_length=10)
    options = serializers.DictField(required=False)
    clock = ClockInput(required=False, allow_null=True)
    on_timeout = serializers.ChoiceField(Table.OnTimeout.values, required=False)
    visibility = serializers.ChoiceField(Table.Visibility.values, required=False)
    seating = serializers.ChoiceField(Table.Seating.values, required=False)

    def validate(self, attrs: dict[str, Any]) -> TablePlan:
        return TablePlan(**attrs)


class InviteInput(Input):
    invite = serializers.CharField(default="", allow_blank=True, allow_null=True, max_length=100)


class MoveInput(Input):
    move = serializers.CharField(max_length=1000)
    prompt = serializers.CharField(max_length=100)


class PageQuery(Input):
    cursor = serializers.CharField(default="", max_length=200)
    limit = serializers.IntegerField(default=50, min_value=1, max_value=200)


class TablesQuery(PageQuery):
    turn = serializers.ChoiceField(["mine"], required=False)
    status = serializers.ChoiceField(Table.Status.values, required=False)


class HistoryQuery(Input):
    cursor = serializers.IntegerField(default=0, min_value=0, help_text="The number of the last step seen.")
    limit = serializers.IntegerField(default=200, min_value=1, max_value=1000)
