"""Ratings and their history."""
