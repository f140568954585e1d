"""The one running game and its only writer: camera throws and taps take the same path."""

from .lookout import Lookout
from .table import Table

__all__ = ["Lookout", "Table"]
