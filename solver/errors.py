"""The ways a solve can end without a solution. Each message is written for the user."""


class InvalidBoardError(ValueError):
    """The input is not a board, or does not fit the rest of the request."""


class UnsolvableError(ValueError):
    """No moves lead from the start to the goal."""


class LimitError(Exception):
    """A search reached its time or memory limit before it had a solution."""

    def __init__(self, message: str, method: str = "", expanded: int = 0) -> None:
        super().__init__(message)
        self.method = method
        self.expanded = expanded


class StoppedError(Exception):
    """Unwinds work that was cancelled."""


class UnavailableError(Exception):
    """Compiled code or a table cannot be had on this machine."""
