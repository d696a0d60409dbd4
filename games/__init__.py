"""Tables: their storage, services, pages, API and background work."""
