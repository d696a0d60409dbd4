"""Pages for finding, opening and joining tables."""
