"""The pages about people: profiles, blocks, reports, guests and how I like to play."""
