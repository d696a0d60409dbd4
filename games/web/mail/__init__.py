"""Pages about mail: its settings, unsubscribing, and the calendar of deadlines."""
