"""The rules of 421. Pure: no I/O, clock, threads or numpy."""

from .game import Game
from .setup import HouseRules, Setup
from .state import State

__all__ = ["Game", "HouseRules", "Setup", "State"]
