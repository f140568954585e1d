"""How far footage has been counted into a game, so that a restart does not count it again."""

from pathlib import Path

from typing_extensions import TypedDict

from ..picture import Frame
from ..store import Database

SETTING = "bookmark"


class _Place(TypedDict):
    footage: list[str | int]
    game: int
    photos: list[str]
    time: float


class Bookmark:
    def __init__(self, database: Database, source: str, game_id: int) -> None:
        path = Path(source).resolve()
        # Photos may be added to a folder, but a video that has changed is another.
        stamp = [path.stat().st_size, path.stat().st_mtime_ns] if path.is_file() else []
        self._database, self._footage = database, [str(path), *stamp]
        saved = database.setting(SETTING, _Place)
        is_ours = saved and (saved["footage"], saved["game"]) == (self._footage, game_id)
        self._photos: set[str] = set(saved["photos"] if is_ours else ())
        self._earlier_photos, self._earlier_time = frozenset(self._photos), saved["time"] if is_ours else -1.0

    def has_passed_before(self, frame: Frame) -> bool:
        """In an earlier run. A video goes on from the frame of its last throw, whose dice then lie there already."""
        return frame.photo in self._earlier_photos if frame.photo else frame.time < self._earlier_time

    def move_to(self, frame: Frame, game_id: int) -> None:
        self._photos |= {frame.photo} if frame.photo else set()
        place = {"footage": self._footage, "game": game_id, "photos": sorted(self._photos), "time": frame.time}
        self._database.remember(SETTING, place)
