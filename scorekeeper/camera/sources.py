"""From what a user names to a camera."""

import re
from functools import partial
from pathlib import Path

from ..errors import UnusableFileError
from . import devices
from .footage import Footage, folder_frames, video_frames
from .live import LiveCamera
from .protocol import Camera, NoCamera

AUTO = "auto"
_STREAM = re.compile(r"(rtsps?|https?)://[^\x00-\x20\x7f\ud800-\udfff]+", re.IGNORECASE)
_NUMBER = re.compile(r"(?:/dev/video)?([0-9]{1,2})")


def is_device(source: str) -> bool:
    """Whether it names a camera or none, as opposed to a file."""
    return bool(source.lower() in (AUTO, "none", "picamera") or _NUMBER.fullmatch(source) or _STREAM.fullmatch(source))


def without_secrets(source: str) -> str:
    """A stream's address cut down to its host: passwords also turn up in paths and queries."""
    scheme, is_url, rest = source.partition("://")
    if not is_url:
        return source
    # With an @ after the first ?, there is no telling which side of it is the password.
    host = "" if "?" in rest.rpartition("@")[0] else re.split(r"[/?#]", rest.rpartition("@")[2])[0]
    return f"{scheme}://{host}/…"


def open_camera(source: str) -> Camera:
    if source.lower() == "none":
        return NoCamera()
    if source.lower() == AUTO or _NUMBER.fullmatch(source):
        devices.ask_for_access()
    if source.lower() in (AUTO, "picamera"):
        return LiveCamera(devices.any_camera if source.lower() == AUTO else devices.picamera)
    if number := _NUMBER.fullmatch(source):
        return LiveCamera(partial(devices.webcam, int(number[1])))
    if _STREAM.fullmatch(source):
        return LiveCamera(partial(devices.stream, source))
    if "://" in source:
        raise UnusableFileError(
            f"{without_secrets(source)}: a stream's address starts with rtsp or http and has no spaces"
        )
    try:
        return Footage(folder_frames(Path(source)) if Path(source).is_dir() else video_frames(Path(source)))
    except UnusableFileError as error:
        raise UnusableFileError(f"{source}: {error}") from None
