"""Breaks a real site while clients play, then checks that nothing was lost. See docs/developers/faults.md."""
