"""Frame sources behind one protocol."""

from .devices import idle
from .protocol import Camera, Condition
from .sources import open_camera

__all__ = ["Camera", "Condition", "idle", "open_camera"]
