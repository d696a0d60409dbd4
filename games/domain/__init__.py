"""Rules of the site that need no database: clock arithmetic, skill, table events and refusals."""
