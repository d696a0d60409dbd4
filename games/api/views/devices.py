"""My devices, which get Web Push."""

from datetime import datetime
from functools import partial
from typing import Annotated, TypedDict

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Scope, Token
from accounts.oauth import grants
from games.api import paging
from games.api.access import caller
from games.api.operations import Operation, Who
from games.api.request_serializers import BoundedList, ClosedInput, Input
from games.api.views.base import Route
from games.models.push import LONGEST_ENDPOINT, Device, Topic
from games.notices.push import devices, keys, topics
from games.notices.push.logins import Login

EXAMPLE = {
    "endpoint": "https://push.example.org/send/w7kq2mhx4ndp9rtc",
    "keys": {
        "p256dh": "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU",
        "auth": "AAECAwQFBgcICQoLDA0ODw",
    },
}


class DeviceKeysInput(Input):
    p256dh = serializers.CharField(max_length=100)
    auth = serializers.CharField(max_length=100)


# Not closed, because a browser adds fields of its own, such as `expirationTime`.
class DeviceInput(Input):
    endpoint = serializers.CharField(max_length=LONGEST_ENDPOINT)
    keys = DeviceKeysInput()


class PushInput(ClosedInput):
    topics = BoundedList(child=serializers.ChoiceField(Topic.values), max_length=50)


class OwnDevice(TypedDict):
    id: str
    host: Annotated[str, "The push service. The rest of the endpoint is never shown."]
    browser: str | None
    system: str | None
    created_at: datetime
    succeeded_at: Annotated[datetime | None, "When the push service last took a message."]
    error: Annotated[str | None, "Why the latest attempt failed, if it did."]


class PushSettings(TypedDict):
    key: Annotated[str, "The site's public key, which a browser takes as `applicationServerKey`."]
    topics: Annotated[list[Topic], "What is pushed to my devices."]


_Managing = partial(Operation, scope=Scope.MANAGE)
_OnOne = partial(_Managing, who=Who.OWNER, path={"id": "w7kq2mhx4ndp9rtc"})


class Devices(Route):
    @Operation("list_devices", paging.Page[OwnDevice])
    def get(self, request: Request) -> Response:
        """List my devices."""
        return paging.page(request, [_device(device) for device in devices.owned_by(caller(request))])

    @_Managing("add_device", OwnDevice, status=201, body=DeviceInput, example=EXAMPLE)
    def post(self, request: Request) -> Response:
        """Subscribe a device to push.

        The body is the browser's own subscription. Sending it again gives the same device. The device lasts
        as long as this token does or, for an app, as long as its access.
        """
        given = DeviceInput.read(request.data)
        device = devices.subscribe(
            caller(request),
            _login(request),
            given["endpoint"],
            user_agent=request.headers.get("User-Agent", ""),
            **given["keys"],
        )
        return Response(_device(device), status=201)


class OneDevice(Route):
    @_OnOne("delete_device", None, status=204)
    def delete(self, request: Request, id: str) -> Response:
        """Stop pushing to a device."""
        devices.remove(caller(request), id)
        return Response(status=204)


class Trial(Route):
    @_OnOne("test_device", OwnDevice, status=202)
    def post(self, request: Request, id: str) -> Response:
        """Send a device a test.

        It is tried once, and the list of devices then says how that went.
        """
        return Response(_device(devices.send_test(caller(request), id)), status=202)


class MyPush(Route):
    @Operation("get_push", PushSettings)
    def get(self, request: Request) -> Response:
        """Get the key to subscribe with, and what I want pushed."""
        return Response(_settings(request))

    @_Managing("set_push", PushSettings, body=PushInput, example={"topics": ["turns", "warnings"]})
    def put(self, request: Request) -> Response:
        """Choose what is pushed to my devices."""
        topics.choose(caller(request), PushInput.read(request.data)["topics"])
        return Response(_settings(request))


def _login(request: Request) -> Login:
    if isinstance(request.auth, grants.Access):
        return Login(app_id=request.auth.app_id)
    assert isinstance(request.auth, Token)
    return Login(token_id=request.auth.pk)


def _settings(request: Request) -> PushSettings:
    return {"key": keys.public_key(), "topics": [Topic(one) for one in topics.wanted_by(caller(request))]}


def _device(device: Device) -> OwnDevice:
    return {
        "id": device.id,
        "host": device.host,
        "browser": device.browser or None,
        "system": device.system or None,
        "created_at": device.created_at,
        "succeeded_at": device.succeeded_at,
        "error": device.error or None,
    }
