"""The SQLite log of games. Knows no rules."""

from .database import Database
from .games import Change, Entry, Games, StoredGame, Summary

__all__ = ["Change", "Database", "Entry", "Games", "StoredGame", "Summary"]
