"""People, their addresses and their API tokens. Knows nothing of games."""
