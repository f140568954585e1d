"""What is kept on disk: each game's log, the debts and the settings in SQLite, and the lessons beside them."""

from .database import Database
from .games import Games

__all__ = ["Database", "Games"]
