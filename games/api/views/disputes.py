"""Pausing a table by agreement, and an organiser's rulings. Each shows in the table's history."""

from datetime import datetime
from functools import partial
from typing import Annotated, TypedDict

from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from games.api import paging, representations, response_types
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.paging import Page
from games.api.request_serializers import ClosedInput
from games.api.views.base import Route, look
from games.domain.pauses import open_offer
from games.domain.refusals import Forbidden, WrongStatus
from games.models import Table, rulings
from games.perspective import Perspective
from games.services.competitions import disputes
from games.services.playing import pauses

Kind = rulings.Ruling.Kind


class RulingInput(ClosedInput):
    reason = serializers.CharField(max_length=1000, help_text="One line, which goes in the table's history.")


class PauseRulingInput(RulingInput):
    days = serializers.IntegerField()


class TimeRulingInput(RulingInput):
    seat = serializers.IntegerField(help_text="A seat that has a deadline.")
    hours = serializers.IntegerField()


class SubstituteInput(RulingInput):
    seat = serializers.IntegerField()
    username = serializers.CharField(max_length=100, help_text="Someone who has seen no other hand.")


class PauseInput(ClosedInput):
    days = serializers.IntegerField(help_text="The offer's `days` to agree to it, or any other to ask anew.")
    reason = serializers.CharField(default="", allow_blank=True, max_length=1000, help_text="Needed to ask.")


class PauseOffer(TypedDict):
    days: int
    reason: str
    agreed: Annotated[list[int], "The seats that have agreed, starting with the one that asked."]


class Pause(TypedDict):
    until: Annotated[datetime | None, "When the clocks restart. Null if they are running."]
    by_organiser: Annotated[bool, "If so, the players cannot end it."]
    offer: PauseOffer | None
    days_left: Annotated[int, "How long the players can still pause this table for."]


class TableRuling(TypedDict):
    kind: Annotated[str, response_types.one_of(Kind)]
    at: datetime
    by: Annotated[str | None, "Null for the operator's command, or a deleted account."]
    reason: str
    seat: int | None
    seconds: Annotated[int, "The length of a pause, or the time given."]
    outgoing: str | None
    incoming: str | None


_OfPlayer = partial(Operation, answer=Pause, who=Who.SEATED, refusals=[WrongStatus])
_Ruling = partial(Operation, answer=response_types.Table, who=Who.ORGANISER, refusals=[WrongStatus])
_WHY = {"reason": "North is in hospital."}


class AgreedPause(Route):
    @_OfPlayer("get_pause", refusals=[])
    def get(self, request: Request, id: str) -> Response:
        """Look at a table's pause, or the request for one."""
        seen = look(request, id)
        if seen.seat is None:
            raise Forbidden("You have no seat at this table.")
        return _pause(seen.table)

    @_OfPlayer("agree_to_pause", body=PauseInput, example={"days": 3, "reason": "I am moving house."})
    def post(self, request: Request, id: str) -> Response:
        """Ask for a pause, or agree to one.

        The clocks stop once everyone still playing has agreed. Moves can still be made.
        """
        return _pause(pauses.agree(id, caller(request), **PauseInput.read(request.data)))

    @_OfPlayer("end_pause")
    def delete(self, request: Request, id: str) -> Response:
        """Decline a pause, or end the one that was agreed."""
        return _pause(pauses.end(id, caller(request)))


class Rulings(Route):
    @_Ruling("list_rulings", answer=Page[TableRuling], refusals=[])
    def get(self, request: Request, id: str) -> Response:
        """List a table's rulings, the oldest first.

        For its organisers. Everyone else reads them in the history.
        """
        made = disputes.require_organiser(id, caller(request)).rulings.order_by("pk")
        return paging.page(request, list(map(_ruling, made.select_related("by", "outgoing", "incoming"))))


class RulePause(Route):
    @_Ruling("rule_pause", body=PauseRulingInput, example=_WHY | {"days": 3})
    def post(self, request: Request, id: str) -> Response:
        """Pause a table's clocks, as its organiser."""
        by, asked = _organiser(request, id, Kind.PAUSE), PauseRulingInput.read(request.data)
        return _ruled(request, disputes.pause(id, by, **asked))


class RuleResume(Route):
    @_Ruling("rule_resume", body=RulingInput, example={"reason": "North is home again."})
    def post(self, request: Request, id: str) -> Response:
        """End a pause, as the table's organiser."""
        by, asked = _organiser(request, id, Kind.RESUME), RulingInput.read(request.data)
        return _ruled(request, disputes.resume(id, by, **asked))


class RuleTime(Route):
    @_Ruling("rule_time", body=TimeRulingInput, example=_WHY | {"seat": 1, "hours": 48})
    def post(self, request: Request, id: str) -> Response:
        """Give a player time, as the table's organiser.

        The same request within ten minutes gives nothing more.
        """
        by, asked = _organiser(request, id, Kind.TIME), TimeRulingInput.read(request.data)
        return _ruled(request, disputes.give_time(id, by, asked["reason"], asked["seat"], asked["hours"]))


class RuleSubstitute(Route):
    @_Ruling("rule_substitute", body=SubstituteInput, example=_WHY | {"seat": 1, "username": "stranger"})
    def post(self, request: Request, id: str) -> Response:
        """Give a seat to a substitute, as the table's organiser."""
        by, asked = _organiser(request, id, Kind.SUBSTITUTE), SubstituteInput.read(request.data)
        incoming = disputes.named_substitute(asked["username"])
        return _ruled(request, disputes.substitute(id, by, asked["reason"], asked["seat"], incoming))


class RuleVoid(Route):
    @_Ruling("rule_void", body=RulingInput, example={"reason": "The wrong pairs were seated."}, refusals=[])
    def post(self, request: Request, id: str) -> Response:
        """Void a table, as its organiser or the site's operator.

        A running game ends. It counts for nothing, and its rating change is taken back.
        """
        by, asked = _organiser(request, id, Kind.VOID), RulingInput.read(request.data)
        return _ruled(request, disputes.void(id, by, **asked))


def _organiser(request: Request, table_id: str, kind: str) -> User:
    disputes.require_organiser(table_id, caller(request), kind)
    return caller(request)


def _ruled(request: Request, table: Table) -> Response:
    return Response(representations.ruled_table(Perspective(table, request.user.pk)))


def _pause(table: Table) -> Response:
    now = timezone.now()
    paused = table.is_paused(now)
    offer = open_offer(table.pause_offer, now) if table.status == Table.Status.PLAYING else None
    answer = Pause(
        until=table.paused_until if paused else None,
        by_organiser=paused and table.paused_by_organiser,
        offer=PauseOffer(days=offer.days, reason=offer.reason, agreed=list(offer.agreed)) if offer else None,
        days_left=pauses.days_left(table),
    )
    return Response(answer)


def _ruling(ruling: rulings.Ruling) -> TableRuling:
    return TableRuling(
        kind=ruling.kind,
        at=ruling.created_at,
        by=_name(ruling.by),
        reason=ruling.reason,
        seat=ruling.seat,
        seconds=ruling.seconds,
        outgoing=_name(ruling.outgoing),
        incoming=_name(ruling.incoming),
    )


def _name(user: User | None) -> str | None:
    return user.username if user else None
