"""What the command prints as a warning."""

import inspect
import warnings


class SkerriesWarning(UserWarning):
    """The answer is as asked, but the question may not be the one that was meant."""


def warn(message: str) -> None:
    """Warns at the caller's own line."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in ("skerries", "functools"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, SkerriesWarning, stacklevel=level)
