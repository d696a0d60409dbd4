"""The pages around play: home, the lobby, opening a table, waiting for it to fill, and the rules."""
