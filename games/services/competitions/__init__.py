"""Clubs, ladders and tournaments, and the disputes at their tables."""
