"""What happens to a person across their tables: blocks, reports, exports and deletion."""
