"""Caches that every process of a site shares, with an atomic `add` and `incr`."""
