"""Timed frames in, throws and doubts out. Knows no rules; its clock is the frame's."""

from .throw import Doubt, Throw
from .watcher import Watcher

__all__ = ["Doubt", "Throw", "Watcher"]
