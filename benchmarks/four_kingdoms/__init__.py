"""Four Kingdoms bots: their strength, their speed, and both beside OpenSpiel."""
