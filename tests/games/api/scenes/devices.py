"""Scenes for devices. Nothing is pushed: no worker runs, and nothing is committed."""

from games.api.views.devices import EXAMPLE
from games.notices.push import devices
from games.notices.push.logins import Login
from tests.games.api.scenes import Call, scene


@scene("delete_device", "test_device")
def the_owner_has_a_device(world):
    device = devices.subscribe(world.owner, Login(), EXAMPLE["endpoint"], **EXAMPLE["keys"])
    return Call(path={"id": device.pk})
