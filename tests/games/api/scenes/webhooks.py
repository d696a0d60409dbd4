"""Scenes for webhooks. Nothing is delivered: no worker runs, and nothing is committed."""

from games.notices.webhooks import managing
from tests.games.api.scenes import Call, scene

URL = "https://hooks.example.org/kingpost"


@scene("get_webhook", "switch_webhook", "delete_webhook", "test_webhook", "list_deliveries")
def the_owner_has_a_webhook(world):
    webhook = managing.add(world.owner, URL)
    managing.send_test(world.owner, webhook.pk)
    return Call(path={"id": webhook.pk})
