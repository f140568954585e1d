"""What holds across games: the history, and finding a record in it."""
