"""Background work: what is due, leasing it, queuing its tasks, and publishing changes to open streams."""
