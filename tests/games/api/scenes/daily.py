"""The daily deals' routes need a day that has begun."""

from games.store.daily import today
from tests.games.api.scenes import Call, scene


@scene("get_daily", "play_daily_of")
def todays_deals(world):
    return Call(path={"day": today().isoformat()})
