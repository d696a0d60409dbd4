"""My webhooks and their delivery logs."""

from datetime import datetime
from functools import partial
from typing import Annotated, TypedDict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Scope
from accounts.oauth import grants
from games.api import paging
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.request_serializers import BoundedList, ClosedInput
from games.api.views.base import Route
from games.models import Notice
from games.models.webhooks import LONGEST_URL, Delivery, Webhook
from games.notices.webhooks import delivering, managing


class WebhookInput(ClosedInput):
    url = serializers.CharField(max_length=LONGEST_URL)
    shape = serializers.ChoiceField(
        Webhook.Shape.values,
        required=False,
        help_text="By default `json`, unless the address is Discord's or Slack's.",
    )
    types = BoundedList(
        child=serializers.ChoiceField(Notice.Kind.values),
        required=False,
        max_length=50,
        help_text="The types of event to send. Empty means all.",
    )


class WebhookSwitch(ClosedInput):
    active = serializers.BooleanField()


class OwnWebhook(TypedDict):
    id: str
    url: str
    shape: Webhook.Shape
    types: Annotated[list[Notice.Kind], "Empty means all."]
    secret: Annotated[str, "Checks the Standard Webhooks signature."]
    active: bool
    off_reason: Annotated[str | None, "Why the site switched it off."]
    created_at: datetime


class LoggedDelivery(TypedDict):
    id: Annotated[str, "Its `webhook-id` header."]
    type: Annotated[str, "The event's type, or `test`."]
    body: str
    status: Delivery.Status
    created_at: datetime
    attempts: int
    attempted_at: datetime | None
    due_at: Annotated[datetime | None, "When it will next be tried."]
    http_status: int | None
    error: str | None


# Reading shows secrets, so it needs the same scope as writing.
_OnAll = partial(Operation, scope=Scope.MANAGE)
_OnOne = partial(_OnAll, who=Who.OWNER, path={"id": "w7kq2mhx4ndp9rtc"})


class Webhooks(Route):
    @_OnAll("list_webhooks", paging.Page[OwnWebhook])
    def get(self, request: Request) -> Response:
        """List my webhooks."""
        return paging.page(request, [_webhook(one) for one in managing.owned_by(caller(request))])

    @_OnAll(
        "add_webhook",
        OwnWebhook,
        status=201,
        body=WebhookInput,
        refusals=[managing.TooManyWebhooks],
        example={"url": "https://hooks.example.org/kingpost", "types": ["your_turn"]},
    )
    def post(self, request: Request) -> Response:
        """Add a webhook.

        It is sent my feed's events from now on.
        """
        app_id = request.auth.app_id if isinstance(request.auth, grants.Access) else None
        webhook = managing.add(caller(request), app_id=app_id, **WebhookInput.read(request.data))
        return Response(_webhook(webhook), status=201)


class OneWebhook(Route):
    @_OnOne("get_webhook", OwnWebhook)
    def get(self, request: Request, id: str) -> Response:
        """Get a webhook."""
        return Response(_webhook(managing.find(caller(request), id)))

    @_OnOne("switch_webhook", OwnWebhook, body=WebhookSwitch, example={"active": False})
    def put(self, request: Request, id: str) -> Response:
        """Switch a webhook on or off.

        What happens while it is off is never sent.
        """
        active = WebhookSwitch.read(request.data)["active"]
        return Response(_webhook(managing.switch(caller(request), id, active)))

    @_OnOne("delete_webhook", None, status=204)
    def delete(self, request: Request, id: str) -> Response:
        """Delete a webhook and its log."""
        managing.remove(caller(request), id)
        return Response(status=204)


class Trial(Route):
    @_OnOne("test_webhook", LoggedDelivery, status=202)
    def post(self, request: Request, id: str) -> Response:
        """Send a webhook a test.

        It is tried once, and the log says how that went.
        """
        return Response(_delivery(managing.send_test(caller(request), id)), status=202)


class Deliveries(Route):
    @_OnOne("list_deliveries", paging.Page[LoggedDelivery])
    def get(self, request: Request, id: str) -> Response:
        """List a webhook's latest 100 deliveries, newest first."""
        log = delivering.log(managing.find(caller(request), id))
        return paging.page(request, [_delivery(delivery) for delivery in log])


def _webhook(webhook: Webhook) -> OwnWebhook:
    return {
        "id": webhook.id,
        "url": webhook.url,
        "shape": Webhook.Shape(webhook.shape),
        "types": webhook.types,
        "secret": webhook.secret,
        "active": webhook.active,
        "off_reason": webhook.why_off or None,
        "created_at": webhook.created_at,
    }


def _delivery(delivery: Delivery) -> LoggedDelivery:
    return {
        "id": delivery.message_id,
        "type": delivery.type,
        "body": delivery.body,
        "status": Delivery.Status(delivery.status),
        "created_at": delivery.created_at,
        "attempts": delivery.attempts,
        "attempted_at": delivery.attempted_at,
        "due_at": delivery.due_at,
        "http_status": delivery.http_status,
        "error": delivery.error or None,
    }
