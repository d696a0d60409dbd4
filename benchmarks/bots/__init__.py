"""Strength and cost of the bots of Kingdom Battle, Jocasta and the Suit Game. See benchmarks/README.md."""
