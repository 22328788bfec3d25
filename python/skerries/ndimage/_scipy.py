"""What we leave to SciPy, which is imported only then."""

import functools
import importlib
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
CURE = "install SciPy, as with pip install scipy"


def scipy_ndimage() -> ModuleType | None:
    try:
        return importlib.import_module("scipy.ndimage")
    except ModuleNotFoundError:
        return None


def or_scipy(ours: F) -> F:
    """Hands the cases that a function does not implement to SciPy's of the same name."""

    @functools.wraps(ours)
    def either(*arguments: Any, **keywords: Any) -> Any:
        try:
            return ours(*arguments, **keywords)
        except NotImplementedError as limit:
            if not (theirs := scipy_ndimage()):
                raise NotImplementedError(f"{limit}; for other cases, {CURE}") from None
        return getattr(theirs, ours.__name__)(*arguments, **keywords)

    return cast(F, either)
