"""A camera referee for the dice game 421."""
