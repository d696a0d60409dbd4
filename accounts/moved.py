"""Released names that have moved, and where they are now. `rules_engine.aliases` keeps them working."""

MOVED: dict[str, str] = {
    "accounts.rows": "accounts.sql",
    "accounts.standing": "accounts.eligibility",
}
