"""Django's PostgreSQL backend, with a pool that is usable straight after a server restart."""
