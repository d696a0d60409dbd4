"""What follows a finished game: ratings and reviews."""
