"""My webhooks and their delivery logs."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Scope
from games.api import paging
from games.api.access import caller
from games.api.inputs import ClosedInput
from games.api.views.base import Route
from games.models import Notice
from games.models.webhooks import LONGEST_URL, Delivery, Webhook
from games.notices.webhooks import delivering, managing
from games.refusals import Forbidden


class WebhookInput(ClosedInput):
    url = serializers.CharField(max_length=LONGEST_URL)
    shape = serializers.ChoiceField(Webhook.Shape.values, required=False)
    types = serializers.ListField(
        child=serializers.ChoiceField(Notice.Kind.values),
        required=False,
        max_length=50,
        help_text="The types of event to send. Empty means all.",
    )


class WebhookSwitch(ClosedInput):
    active = serializers.BooleanField()


class WebhookOutput(serializers.Serializer[Any]):
    id = serializers.CharField()
    url = serializers.CharField()
    shape = serializers.ChoiceField(Webhook.Shape.values)
    types = serializers.ListField(child=serializers.ChoiceField(Notice.Kind.values))
    secret = serializers.CharField(help_text="Checks the Standard Webhooks signature.")
    active = serializers.BooleanField()
    off_reason = serializers.CharField(allow_blank=True, help_text="Why the site switched it off.")
    created_at = serializers.DateTimeField()


class DeliveryOutput(serializers.Serializer[Any]):
    id = serializers.CharField(source="message_id", help_text="Its `webhook-id` header.")
    type = serializers.CharField(help_text="The event's type, or `test`.")
    body = serializers.CharField()
    status = serializers.ChoiceField(Delivery.Status.values)
    created_at = serializers.DateTimeField()
    attempts = serializers.IntegerField()
    attempted_at = serializers.DateTimeField(allow_null=True)
    due_at = serializers.DateTimeField(allow_null=True, help_text="When it will next be tried.")
    http_status = serializers.IntegerField(allow_null=True)
    error = serializers.CharField(allow_blank=True)


class WebhookList(serializers.Serializer[Any]):
    results = WebhookOutput(many=True)
    next = serializers.CharField(allow_null=True)


class DeliveryList(serializers.Serializer[Any]):
    results = DeliveryOutput(many=True)
    next = serializers.CharField(allow_null=True)


class WebhookRoute(Route):
    # Reading shows secrets, so it needs as much as writing.
    scope = read_scope = Scope.MANAGE

    def check_permissions(self, request: Request) -> None:
        token: Any = request.auth
        if token is None:
            super().check_permissions(request)
        if Scope.MANAGE not in token.scopes:
            raise Forbidden("This token lacks the manage scope.")


class Webhooks(WebhookRoute):
    @extend_schema(operation_id="list_webhooks", responses=WebhookList)
    def get(self, request: Request) -> Response:
        """My webhooks, oldest first."""
        return paging.page(request, [WebhookOutput(one).data for one in managing.owned_by(caller(request))])

    @extend_schema(operation_id="add_webhook", request=WebhookInput, responses={201: WebhookOutput})
    def post(self, request: Request) -> Response:
        """Adds a webhook, which is sent my feed's events from now on."""
        webhook = managing.add(caller(request), **WebhookInput.read(request.data))
        return Response(WebhookOutput(webhook).data, status=201)


class OneWebhook(WebhookRoute):
    @extend_schema(operation_id="get_webhook", responses=WebhookOutput)
    def get(self, request: Request, id: str) -> Response:
        """One of my webhooks."""
        return Response(WebhookOutput(managing.find(caller(request), id)).data)

    @extend_schema(operation_id="switch_webhook", request=WebhookSwitch, responses=WebhookOutput)
    def put(self, request: Request, id: str) -> Response:
        """Switches it on or off. What happens while it is off is never sent."""
        active = WebhookSwitch.read(request.data)["active"]
        return Response(WebhookOutput(managing.switch(caller(request), id, active)).data)

    @extend_schema(operation_id="delete_webhook", responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Deletes it, with its log."""
        managing.remove(caller(request), id)
        return Response(status=204)


class Trial(WebhookRoute):
    @extend_schema(operation_id="test_webhook", request=None, responses={202: DeliveryOutput})
    def post(self, request: Request, id: str) -> Response:
        """Sends it a `test` event, once. The log says how that went."""
        return Response(DeliveryOutput(managing.send_test(caller(request), id)).data, status=202)


class Deliveries(WebhookRoute):
    @extend_schema(operation_id="list_deliveries", responses=DeliveryList)
    def get(self, request: Request, id: str) -> Response:
        """Its latest 100 deliveries, newest first."""
        log = delivering.log(managing.find(caller(request), id))
        return paging.page(request, [DeliveryOutput(delivery).data for delivery in log])
