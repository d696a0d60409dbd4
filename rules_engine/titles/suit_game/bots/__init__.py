"""The Suit Game's bots: `beginner` is the easy level, and `mixing` the stronger ones."""
