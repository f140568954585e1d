"""What people have chosen about the camera, and which of it is remembered."""

import hashlib
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..camera.sources import AUTO
from ..store import Database

SETTING = "camera"
OTHER_ZONE = "other_zone"  # of the last source that held for one run


@dataclass(frozen=True)
class CameraSettings:
    source: str = AUTO
    zone: list[float] | None = None
    """Left, top, right and bottom of the throwing zone, as shares of the picture."""
    paused: bool = False
    stand_after: int = 0
    """Seconds for which dice must lie untouched to mean "I stand"; 0 for never."""
    recording: bool = True
    """Whether the last two minutes are kept in memory."""
    infers: bool = True
    """Whether stands are worked out from how people play."""

    @property
    def view(self) -> object:
        """What happened before this changed, as during a pause or outside the old zone, was no throw."""
        return self.source, self.zone, self.paused


def _digest(source: str) -> str:
    """A source that is not remembered may hold a password."""
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()


class Choices:
    def __init__(self, database: Database, source: str | None) -> None:
        """`source` holds for this run only; without it the remembered one is used."""
        self._database, self._saved = database, CameraSettings(**database.setting(SETTING, {}))
        self.at_start = self._saved
        if source is not None and source != self._saved.source:
            zone = database.setting(OTHER_ZONE, {}).get(_digest(source))
            self.at_start = replace(self._saved, source=source, zone=zone, paused=False)

    def remember(self, settings: CameraSettings, changes: dict[str, Any]) -> CameraSettings:
        """Returns the settings with those changes."""
        if changes.get("source", settings.source) != settings.source:
            changes = {"zone": None} | changes
        saved, settings = replace(self._saved, **changes), replace(settings, **changes)
        if settings.source != saved.source:
            self._database.remember(OTHER_ZONE, {_digest(settings.source): settings.zone})
        self._database.remember(SETTING, asdict(saved))
        self._saved = saved
        return settings
