"""Released names that have moved, and where they are now. `rules_engine.aliases` keeps them working."""

MOVED: dict[str, str] = {
    "accounts.guests:behind": "accounts.guests:guest_of",
    "accounts.rows": "accounts.sql",
    "accounts.signup:present": "accounts.signup:remember_link",
    "accounts.standing": "accounts.eligibility",
    "accounts.standing:shortfall": "accounts.eligibility:why_ineligible",
    "accounts.standing:vouching": "accounts.eligibility:locked_if_eligible",
}
