"""Everything that changes a table. Pages, the API and tasks are three callers of these functions."""
