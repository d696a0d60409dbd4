"""Bots against each other: `bouts` plays one game, `series` many, and `standings` adds them up."""
