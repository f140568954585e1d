"""Which webcams there are, and which of them to use. A camera's number changes, so it is known by its identity."""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path

import cv2
from cv2_enumerate_cameras import CameraInfo, enumerate_cameras

BACKEND = {"linux": cv2.CAP_V4L2, "darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}.get(sys.platform, cv2.CAP_ANY)
SYSTEM_DEVICES = Path("/sys/class/video4linux")
# A Pi lists its codecs and its raw sensor as video devices; none of them is a webcam.
PI_SENSORS = ("unicam", "rp1-cfe")
NOT_WEBCAMS = (*PI_SENSORS, "bcm2835", "pispbe", "rpivid", "rpi-hevc")
_UNFIT = re.compile(
    r"virtual|\bobs\b|loopback|dummy|manycam|snap camera|xsplit|broadcast|mmhmm|\bcamo\b|droidcam|ivcam|epoccam"
    r"|iphone|desk view|capture screen|infrared|\bir\b",
    re.IGNORECASE,
)
_BUILT_IN = re.compile(
    r"integrated|built-?in|internal|facetime|macbook|imac|truevision|wide vision|easycamera|user.facing|\bfront\b",
    re.IGNORECASE,
)


class Kind(Enum):
    PLUGGED_IN = "plugged in"
    BUILT_IN = "built in"
    """It faces the players, unless someone has turned it to the table."""
    UNFIT = "unfit"
    """Virtual or infrared: used only when named."""


@dataclass(frozen=True)
class Webcam:
    number: int
    name: str
    model: str
    """The same at any socket."""
    place: str
    """Tells two of one model apart."""
    kind: Kind

    @property
    def identity(self) -> str:
        return f"{self.model}\n{self.place}"


def _linux_device(found: CameraInfo) -> Path:
    return (SYSTEM_DEVICES / f"video{found.index}" / "device").resolve().parent


def linux_name(number: int) -> str:
    """Return the name that Linux gives a video device, or nothing if it gives none."""
    try:
        return (SYSTEM_DEVICES / f"video{number}" / "name").read_text(errors="replace").strip()
    except OSError:
        return ""


def _kind(found: CameraInfo) -> Kind:
    if _UNFIT.search(found.name or ""):
        return Kind.UNFIT
    try:
        is_fixed = (_linux_device(found) / "removable").read_text().strip() == "fixed"
    except OSError:
        is_fixed = False
    return Kind.BUILT_IN if is_fixed or _BUILT_IN.search(found.name or "") else Kind.PLUGGED_IN


def webcams() -> list[Webcam]:
    """By number."""
    try:
        listed = sorted(enumerate_cameras(BACKEND), key=lambda found: found.index)
    except (OSError, NotImplementedError):
        return []
    cameras: list[Webcam] = []
    for found in listed:
        name = found.name or ""
        is_linux_usb = sys.platform == "linux" and found.vid is not None
        place = _linux_device(found).name if is_linux_usb else str(found.path)
        camera = Webcam(found.index, name, f"{found.vid}:{found.pid} {name}", place, _kind(found))
        # Linux cuts names short, so the infrared half of a laptop's camera is known only by coming second.
        if is_linux_usb and any(other.place == place for other in cameras):
            camera = replace(camera, place=f"{place} second", kind=Kind.UNFIT)
        if not name.lower().startswith(NOT_WEBCAMS):
            cameras.append(camera)
    return cameras


def known_as(identity: str, cameras: Sequence[Webcam]) -> Webcam | None:
    """The same camera, or else one of its model: it may be in another socket."""
    alike = [camera for camera in cameras if camera.model == identity.partition("\n")[0]]
    return min(alike, key=lambda camera: camera.identity != identity, default=None)


@dataclass(eq=False)
class WebcamChoice:
    """The webcam in use, and those that were there and not chosen. They never take its place unasked."""

    chosen: str | None = None
    passed_over: list[str] = field(default_factory=list)
    on_change: Callable[["WebcamChoice"], None] = lambda _: None

    def by_number(self, number: int, cameras: Sequence[Webcam]) -> int | None:
        """The camera that had that number when it was first seen. None while it is away."""
        if self.chosen:
            camera = known_as(self.chosen, cameras)
            return camera.number if camera else None
        if camera := next((camera for camera in cameras if camera.number == number), None):
            self._keep(camera, [])
        return number

    def best(self, cameras: Sequence[Webcam], only: Kind | None = None) -> int | None:
        """One that has just been plugged in, or else the one in use. A built-in one only at the first choice."""
        fit = [
            camera for camera in cameras if camera.kind is not Kind.UNFIT and camera.identity not in self.passed_over
        ]
        in_use = known_as(self.chosen, fit) if self.chosen else None
        plugged_in = [camera for camera in reversed(fit) if camera.kind is Kind.PLUGGED_IN and camera is not in_use]
        built_in = [camera for camera in fit if camera.kind is Kind.BUILT_IN and not self.chosen]
        if only is Kind.BUILT_IN:
            # Not every laptop's camera says that it is one. It is then the first.
            wanted = [in_use] if self.chosen else built_in + fit
        else:
            wanted = [*plugged_in, in_use, *(built_in if only is None else ())]
        camera = next(filter(None, wanted), None)
        others = [one.identity for one in cameras if one is not camera]
        self._keep(camera, others if camera else [identity for identity in self.passed_over if identity in others])
        return camera.number if camera else None

    def _keep(self, camera: Webcam | None, passed_over: list[str]) -> None:
        chosen = camera.identity if camera else self.chosen
        if (chosen, passed_over) != (self.chosen, self.passed_over):
            self.chosen, self.passed_over = chosen, passed_over
            self.on_change(self)
