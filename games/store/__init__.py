"""Reading tables and people from the database. Only `sql` also writes, for a locked `Change`."""
