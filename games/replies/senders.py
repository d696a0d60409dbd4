"""Whether a reply's sender is the player, though the address may be spelt another way."""

GMAIL = ("gmail.com", "googlemail.com")


def same_mailbox(first: str, second: str) -> bool:
    """Ignores case, a tag after a plus sign, and the dots that Gmail ignores."""
    return _mailbox(first) == _mailbox(second)


def _mailbox(address: str) -> tuple[str, str]:
    name, _, domain = address.lower().rpartition("@")
    name = name.partition("+")[0] or name
    return (name.replace(".", ""), GMAIL[0]) if domain in GMAIL else (name, domain)
