"""A picture in, dice out. Knows no game and no time."""

from .dice_reader import DiceReader
from .die import Die

__all__ = ["DiceReader", "Die"]
