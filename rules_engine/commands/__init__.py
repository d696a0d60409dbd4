"""The `kingpost` commands that need the rules alone: no database, no data folder."""
