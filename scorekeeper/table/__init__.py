"""The only writer of games: it locks, commits and announces, and decides nothing."""

from .table import Table

__all__ = ["Table"]
