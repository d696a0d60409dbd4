"""The caller's account: its preferences and its vacation."""

from dataclasses import fields, replace
from datetime import datetime
from typing import Annotated, Any, TypedDict

from django.db import transaction
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import time_zones, zones
from accounts.addresses import verified_address
from accounts.locks import lock_and_refresh
from accounts.models import MailMode, Scope, User
from games.api import request_serializers
from games.api.access import caller
from games.api.operations import Operation
from games.api.response_types import one_of
from games.api.views.base import Route
from games.notices.email import preferences
from games.services.playing import vacations

MAIL_FIELDS = {field.name for field in fields(preferences.MailPreferences)}


class Account(TypedDict):
    """Hours of the day are in the account's own time zone."""

    username: str
    owner: Annotated[str | None, "For a bot account, the person who answers for it."]
    verified: Annotated[bool, "Whether it has an address that mail can go to."]
    scopes: Annotated[list[Scope], "What the token of this request may do."]
    time_zone: str
    confirm_moves: Annotated[bool, "Pages ask before they send a move. The API never does."]
    play_only_move: Annotated[bool, "My only legal move is played for me, unless a table says otherwise."]
    auto_next_table: Annotated[bool, "After my turn, pages go to the next table that awaits me."]
    mail_mode: Annotated[str, one_of(MailMode)]
    digest_hour: int
    digest_minute: int
    quiet_from: int | None
    quiet_until: int | None


class Vacation(TypedDict):
    away_until: Annotated[datetime | None, "The end of my latest vacation, which may be past."]
    year: Annotated[int | None, "The year that it was charged to."]
    seconds_spent: Annotated[int, "How much of that year's allowance is used or booked."]


class AccountInput(request_serializers.ClosedInput):
    time_zone = serializers.CharField(required=False, help_text="Such as `Europe/London`.")
    confirm_moves = serializers.BooleanField(required=False)
    play_only_move = serializers.BooleanField(required=False)
    auto_next_table = serializers.BooleanField(required=False)
    mail_mode = serializers.ChoiceField(MailMode.values, required=False)
    digest_hour = serializers.IntegerField(required=False, min_value=0, max_value=23)
    digest_minute = serializers.IntegerField(required=False, min_value=0, max_value=59)
    quiet_from = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=23)
    quiet_until = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=23)

    def validate_time_zone(self, name: str) -> str:
        if name not in zones.zone_names():
            raise serializers.ValidationError("There is no such time zone. Give one like Europe/London.")
        return name


class VacationInput(request_serializers.ClosedInput):
    days = serializers.IntegerField(min_value=0, help_text="Whole days from now. 0 comes back.")


class Me(Route):
    @Operation("get_me", Account)
    def get(self, request: Request) -> Response:
        """Get the account that the token belongs to."""
        return _account(request)

    @Operation(
        "update_me",
        Account,
        scope=Scope.MANAGE,
        body=AccountInput,
        example={"time_zone": "Europe/London", "quiet_from": 22, "quiet_until": 7},
    )
    def patch(self, request: Request) -> Response:
        """Change my preferences.

        What is left out stays as it is. If any value is refused, nothing changes.
        """
        _update(caller(request), AccountInput.read(request.data))
        return _account(request)


class MyVacation(Route):
    @Operation("get_vacation", Vacation)
    def get(self, request: Request) -> Response:
        """Get my vacation."""
        return _vacation(caller(request))

    @Operation("set_vacation", Vacation, scope=Scope.MANAGE, body=VacationInput, example={"days": 3})
    def put(self, request: Request) -> Response:
        """Go on vacation, or come back.

        My clocks stop at every table that allows it. This replaces any vacation under way, and gives back
        what was left of it.
        """
        vacations.set_vacation(caller(request), VacationInput.read(request.data)["days"])
        return _vacation(caller(request))


@transaction.atomic
def _update(user: User, sent: dict[str, Any]) -> None:
    # The mail settings are saved as a whole, so lock the account: otherwise one of two concurrent partial
    # updates would undo the other.
    lock_and_refresh(user)
    if mail := {name: sent[name] for name in sent.keys() & MAIL_FIELDS}:
        preferences.set_preferences(user, replace(preferences.preferences_of(user), **mail))
    if "time_zone" in sent:
        time_zones.change(user, sent["time_zone"])
    own = sent.keys() - MAIL_FIELDS - {"time_zone"}
    for name in own:
        setattr(user, name, sent[name])
    user.save(update_fields=own)


def _account(request: Request) -> Response:
    user = caller(request)
    token: Any = request.auth
    mail = preferences.preferences_of(user)
    account: Account = {
        "username": user.username,
        "owner": user.owner.username if user.owner else None,
        "verified": verified_address(user) is not None,
        "scopes": [scope for scope in Scope if scope in token.scopes],
        "time_zone": user.time_zone,
        "confirm_moves": user.confirm_moves,
        "play_only_move": user.play_only_move,
        "auto_next_table": user.auto_next_table,
        "mail_mode": mail.mail_mode,
        "digest_hour": mail.digest_hour,
        "digest_minute": mail.digest_minute,
        "quiet_from": mail.quiet_from,
        "quiet_until": mail.quiet_until,
    }
    return Response(account)


def _vacation(user: User) -> Response:
    spent = round(user.away_spent.total_seconds())
    return Response(Vacation(away_until=user.away_until, year=user.away_year or None, seconds_spent=spent))
