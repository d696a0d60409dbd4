"""Jocasta's bots: `beginner` is the easy level, and `search` the stronger ones."""
