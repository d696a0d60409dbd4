"""Subscribing a phone, as a page's script does or through the API."""

from django.test import Client

from tests.games.api.client import Api

ANDROID = "Mozilla/5.0 (Linux; Android 15) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36"


def subscribe(client, phone):
    return client.post(
        "/push/subscribe/", {"endpoint": phone.endpoint, **phone.keys}, HTTP_USER_AGENT=ANDROID
    )


def phone_of(user, service):
    """A subscribed phone, whose `client` is the browser on it."""
    phone = service.phone()
    phone.client = Client()
    phone.client.force_login(user)
    assert subscribe(phone.client, phone).json()["endpoint"] == phone.endpoint
    return phone


def app_on(phone, user):
    api = Api(user)
    assert api.post("me/devices/", phone.subscription).status_code == 201
    return api


def titles(phone):
    return [notification["title"] for notification in phone.notifications]
