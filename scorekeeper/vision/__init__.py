"""A picture in, dice out. Knows no game and no time."""

from .die import Die
from .dice_reader import DiceReader

__all__ = ["DiceReader", "Die"]
