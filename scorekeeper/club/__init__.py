"""What holds across games: the people, their debts, the standings and the history."""
