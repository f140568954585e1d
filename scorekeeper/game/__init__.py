"""One game's log: events in, a ruling and a view out. Pure: no lock, clock, pixel or I/O."""

from .game import Game

__all__ = ["Game"]
