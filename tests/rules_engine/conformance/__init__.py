"""What the conformance suite, `test_conformance_*.py`, runs on."""
