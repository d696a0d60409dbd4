"""What an operator does to a whole site: back it up, restore it, verify it and measure it."""
