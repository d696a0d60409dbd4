"""Tournaments. People act through `creating`, `entries`, `starting`, `substitutes` and `rulings`.

`advancing` does the rest, in a worker. Every change holds the tournament's lock, taken before any table's.
"""
