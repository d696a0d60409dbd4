"""How many streams and long polls one caller may hold open on a web process, and how long the feed is."""

from config import environment

KINGPOST_STREAMS_PER_ACCOUNT = environment.whole_number("KINGPOST_STREAMS_PER_ACCOUNT", 100)
# A whole club may watch a game from one address.
KINGPOST_STREAMS_PER_ADDRESS = environment.whole_number("KINGPOST_STREAMS_PER_ADDRESS", 500)
KINGPOST_FEED_DAYS = environment.whole_number("KINGPOST_FEED_DAYS", 30, least=7, most=36500)
