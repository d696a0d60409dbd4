"""The coached round of Four Kingdoms. It needs no account and stores nothing."""
