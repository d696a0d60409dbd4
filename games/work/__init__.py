"""Background work: what is due, leasing it, hurrying it, and waking the streams that watch."""
