"""Breaks a real site while clients play, then checks that nothing was lost. See docs/faults.md."""
