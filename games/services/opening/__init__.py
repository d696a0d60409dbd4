"""A table before its game starts: its terms, who may sit, and filling its seats."""
