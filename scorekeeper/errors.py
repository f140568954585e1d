"""The errors that a user can cause. Each message is one sentence that names the cause."""


def N_(message: str) -> str:  # noqa: N802
    """Mark a message for translation where it is shown."""
    return message


class ScorekeeperError(Exception):
    """Keeps the message apart from its values, so that the dashboard can translate it."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message % values if values else message)
        self.message, self.values = message, values


class IllegalMoveError(ScorekeeperError):
    """A move or a set-up that the rules do not allow."""


class UnusableFileError(ScorekeeperError):
    """A photo, video or record that cannot be read."""


class StoreError(ScorekeeperError):
    """The stored games cannot be read or written."""


class NotFoundError(ScorekeeperError):
    """No such game, move or picture."""


class StaleError(ScorekeeperError):
    """A change meant for a state that has since moved on."""
