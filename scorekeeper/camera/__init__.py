"""Frame sources behind one protocol."""

from .protocol import Camera, Condition
from .sources import open_camera

__all__ = ["Camera", "Condition", "open_camera"]
