"""Pairings and standings, with no database. An entrant, who is one player or a fixed pair, is a number."""
