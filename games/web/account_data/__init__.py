"""The page where a person exports their data or deletes their account."""
