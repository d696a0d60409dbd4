"""The mail channel: which notices share a mail, what it says, and sending it."""
