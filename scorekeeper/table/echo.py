"""Just after a throw was tapped in, the camera may be reporting that very throw."""

import time

from ..watcher import Throw

# It tells of a sure one at once, and waits with a doubtful one.
SURE_DICE_SECONDS, SAME_DICE_SECONDS, ANY_DICE_SECONDS = 6.0, 20.0, 1.0


class Echo:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._hand, self._tapped_at = "", float("-inf")

    def note_tap(self, hand: str) -> None:
        self._hand, self._tapped_at = hand, time.monotonic()

    def is_heard_in(self, throw: Throw, late_seconds: float) -> bool:
        """A tap has one echo at most."""
        same_dice_seconds = SURE_DICE_SECONDS if throw.sure else SAME_DICE_SECONDS
        seconds = same_dice_seconds + late_seconds if self._hand == throw.hand else ANY_DICE_SECONDS
        if is_echo := time.monotonic() - self._tapped_at < seconds:
            self.forget()
        return is_echo
