"""The last two minutes of play: kept in memory, saved as a zip, and played back."""
