"""From what a user names to a camera."""

import re
from functools import partial
from pathlib import Path

from ..errors import UnusableFileError
from . import devices
from .address import without_secrets
from .footage import Footage, folder_frames
from .live import LiveCamera
from .phone import PhoneCamera
from .pi import picamera
from .protocol import Camera, NoCamera
from .shots import Device
from .streams import stream
from .video import video_frames
from .webcams import Kind, WebcamChoice

AUTO, NONE, PHONE, PICAMERA = "auto", "none", "phone", "picamera"
_STREAM = re.compile(r"(rtsps?|https?)://[^\x00-\x20\x7f\ud800-\udfff]+", re.IGNORECASE)
_NUMBER = re.compile(r"(?:/dev/video)?([0-9]{1,2})")
_LINK = re.compile(r"/dev/v4l/by-(id|path)/[^/\x00]+")


def is_stream(source: str) -> bool:
    return bool(_STREAM.fullmatch(source))


def is_device(source: str) -> bool:
    """Whether it names a camera or none, as opposed to a file."""
    is_webcam = bool(_NUMBER.fullmatch(source) or _LINK.fullmatch(source))
    return source.lower() in (AUTO, NONE, PHONE, PICAMERA) or is_webcam or is_stream(source)


def _device(source: str, choice: WebcamChoice, only: Kind | None) -> Device:
    if source.lower() == PICAMERA:
        return picamera
    if is_stream(source):
        return partial(stream, source)
    if _LINK.fullmatch(source):
        return partial(devices.linked_webcam, Path(source))
    devices.ask_for_access()
    if number := _NUMBER.fullmatch(source):
        return partial(devices.numbered_webcam, int(number[1]), choice)
    return partial(devices.any_camera, choice, only)


def open_camera(source: str, choice: WebcamChoice | None = None, only: Kind | None = None) -> Camera:
    """Open what `--source` names. `choice` remembers the webcam in use, and `only` limits the kind that is picked."""
    if source.lower() == NONE:
        return NoCamera()
    if source.lower() == PHONE:
        return PhoneCamera()
    if is_device(source):
        return LiveCamera(_device(source, choice or WebcamChoice(), only), is_stream(source))
    if "://" in source:
        raise UnusableFileError(
            f"{without_secrets(source)}: a stream's address starts with rtsp or http and has no spaces"
        )
    try:
        return Footage(folder_frames(Path(source)) if Path(source).is_dir() else video_frames(Path(source)))
    except UnusableFileError as error:
        raise UnusableFileError(f"{source}: {error}") from None
