"""Bots against each other: `bouts` plays one game, `series` many, and `results` adds them up."""
