"""Watching a table live: the camera's thread, test throws, lessons and the last two minutes."""

from .camera_loop import CameraLoop

__all__ = ["CameraLoop"]
