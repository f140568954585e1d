"""The thread that carries frames from the camera, through the watcher, to the table."""

import logging
import threading
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..camera import Camera, Condition, open_camera
from ..camera.protocol import NoCamera
from ..camera.sources import AUTO, without_secrets
from ..errors import ScorekeeperError
from ..picture import Frame, Picture
from ..vision import DiceReader, Die
from ..vision.advice import advise
from ..vision.drawing import as_jpeg, with_boxes
from ..watcher import Watcher
from .table import Table

PREVIEW_SIDE = 640
POLL_SECONDS = 0.1

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CameraSettings:
    source: str = AUTO
    zone: list[float] | None = None
    """Left, top, right and bottom of the throwing zone, as shares of the picture."""
    paused: bool = False
    stand_after: int = 0
    """Seconds for which dice must lie untouched to mean "I stand"; 0 for never."""


def _in_zone(picture: Picture, zone: list[float] | None) -> tuple[Picture, int, int]:
    rows, columns = picture.shape[:2]
    left, top, right, bottom = (
        int(share * size) for share, size in zip(zone or (0, 0, 1, 1), (columns, rows) * 2, strict=True)
    )
    return picture[top : max(bottom, top + 1), left : max(right, left + 1)], left, top


class Lookout:
    def __init__(self, table: Table, source: str | None = None) -> None:
        """`source` holds for this run only; without it the remembered one is used."""
        self._table, self._reader = table, DiceReader()
        self._saved = CameraSettings(**table.database.setting("camera", {}))
        other_camera = source not in (None, self._saved.source)
        self.settings = (
            replace(self._saved, source=str(source), zone=None, paused=False) if other_camera else self._saved
        )
        self._opened = None if self.settings.paused else self.settings.source
        self._camera: Camera = open_camera(self._opened or "none")
        self._watcher, self._watched_with = Watcher(self._reader), self.settings
        self._latest: tuple[Picture, list[Die]] | None = None
        self._preview: tuple[object, bytes] = (None, b"")
        self._untouched = (0, 0.0)
        self._mutex, self._stop = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="lookout", daemon=True)
        table.report_camera(self.condition)

    @property
    def condition(self) -> Condition:
        return Condition.PAUSED if self.settings.paused else self._camera.condition

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(3)
        self._camera.close()

    def change(self, **changes: Any) -> None:
        if changes.get("source", self.settings.source) != self.settings.source:
            changes = {"zone": None} | changes
        with self._mutex:
            saved = replace(self._saved, **changes)
            self._table.database.remember("camera", asdict(saved))
            self._saved, self.settings = saved, replace(self.settings, **changes)
        self._table.report_camera(self.condition)

    def as_json(self) -> dict[str, Any]:
        latest = self._latest
        return asdict(self.settings) | {
            "source": without_secrets(self.settings.source),
            **self.condition.as_json(),
            "advice": advise(*latest) if latest else [],
            "dice": [die.as_json() for die in latest[1]] if latest else [],
        }

    def preview(self) -> bytes:
        """The camera's view with its boxes, drawn only when someone asks."""
        if (latest := self._latest) is None or self.settings.paused:
            return b""
        if self._preview[0] is not latest:
            self._preview = (latest, as_jpeg(with_boxes(*latest, PREVIEW_SIDE)))
        return self._preview[1]

    def _run(self) -> None:
        last_error = ""
        while not self._stop.is_set():
            try:
                self._step()
            except Exception as error:  # the referee must outlive one bad frame or a full disk
                if repr(error) != last_error:
                    log.error("Watching the table failed: %s", error, exc_info=not isinstance(error, ScorekeeperError))
                last_error, self._watched_with = repr(error), replace(self.settings, paused=True)
                self._table.report_camera(Condition.FAILED)
                self._stop.wait(1)

    def _step(self) -> None:
        settings, table = self.settings, self._table
        self._follow(settings)
        table.report_camera(self.condition)
        # Footage would otherwise play its throws to an empty table.
        if settings.paused or (self._camera.recorded and (not table.dice_wanted or table.is_asking)):
            self._stop.wait(POLL_SECONDS)
        elif frame := self._camera.next_frame(POLL_SECONDS):
            self._watch(frame, settings)
        elif self._camera.condition not in (Condition.OK, Condition.ENDED):
            self._latest = None

    def _follow(self, settings: CameraSettings) -> None:
        if settings.paused and not self._camera.recorded:
            self._watched_with = settings
        # A paused camera is let go, so that its light goes out.
        wanted = None if settings.paused and not self._camera.recorded else settings.source
        if wanted != self._opened:
            self._camera.close()
            self._camera, self._latest = NoCamera(), None
            self._camera, self._opened = open_camera(wanted or "none"), wanted
        if (lessons := self._table.teacher.news()) is not None:
            self._reader.learn(lessons)

    def _watch(self, frame: Frame, settings: CameraSettings) -> None:
        picture, left, top = _in_zone(frame.picture, settings.zone)
        # What happened during a pause, or outside the old zone, was no throw.
        cut = frame.cut or replace(self._watched_with, stand_after=settings.stand_after) != settings
        self._watched_with, self._watcher.dice = settings, self._table.dice_wanted
        if throw := self._watcher.see(Frame(frame.time, picture, cut)):
            self._table.see(throw)
        dice = self._watcher.seen
        self._latest = (frame.picture, [die.shifted(left, top) for die in dice])
        game = self._table.current
        version = game.stored.version if game else 0
        if version != self._untouched[0] or len(dice) < 3:
            self._untouched = (version, frame.time)
        elif settings.stand_after and frame.time - self._untouched[1] >= settings.stand_after:
            self._table.stand_by_pause(version)
