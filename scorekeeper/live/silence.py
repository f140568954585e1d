"""The time in which nothing is thrown, by the frames' clock: it may mean that someone stands."""

from ..perception.observation import Observation
from ..watcher.follower import Activity
from .reporter import Reporter

ASKS_EVERY_SECONDS = 0.5
LONGEST_SECONDS = 180.0  # after which more silence says nothing new


class SilenceTimer:
    def __init__(self, reporter: Reporter) -> None:
        self._reporter = reporter
        self._seen: tuple[int, int] | None = None
        self._silent_since = self._untouched_since = self._asked_at = 0.0

    def _game(self) -> tuple[int, int]:
        game = self._reporter.table.current
        return (game.id, game.version) if game else (0, 0)

    def follow(self, time: float, activity: Activity, observation: Observation | None, stand_after: int = 0) -> None:
        """`observation` is None for a frame that was passed over."""
        game = self._game()
        # Nobody knows what happened while the camera was paused or lost.
        is_broken = observation is not None and (observation.cut or observation.lost)
        if game != self._seen or is_broken or time < self._silent_since:
            self._silent_since = self._untouched_since = self._asked_at = time
        if activity is not Activity.STILL:
            self._untouched_since = time
        silent_seconds, is_calm = time - self._silent_since, activity in (Activity.STILL, Activity.EMPTY)
        if stand_after and time - self._untouched_since >= stand_after:
            self._reporter.stand_by_pause(game[1])
        if not is_calm:
            self._asked_at = time
        elif time - self._asked_at >= ASKS_EVERY_SECONDS and silent_seconds < LONGEST_SECONDS:
            self._asked_at = time
            # What silence itself changes does not break it.
            game = (game[0], self._reporter.hear_silence(game[1], silent_seconds))
        self._seen = game
