"""The pages of the daily deals."""
