"""All of ``scipy.ndimage``, with faster labels, boxes, holes and distances in 1 to 3 dimensions.

Other functions, and other cases, are SciPy's own, and need it installed. Two things differ. Where several
background cells are equally near, the indices may name another one than SciPy's do. With no background
at all, Euclidean distances are infinite and indices are -1, where SciPy names a cell that is not background.
"""

from typing import Any

from . import _scipy
from ._arrays import generate_binary_structure as generate_binary_structure
from ._distance import distance_transform_cdt as distance_transform_cdt
from ._distance import distance_transform_edt as distance_transform_edt
from ._objects import binary_fill_holes as binary_fill_holes
from ._objects import find_objects as find_objects
from ._objects import label as label

_OURS = (
    "binary_fill_holes",
    "distance_transform_cdt",
    "distance_transform_edt",
    "find_objects",
    "generate_binary_structure",
    "label",
)


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return sorted({*_OURS, *getattr(_scipy.scipy_ndimage(), "__all__", [])})
    missing = f"module {__name__!r} has no attribute {name!r}"
    if name.startswith("_"):
        raise AttributeError(missing)
    if not (theirs := _scipy.scipy_ndimage()):
        raise AttributeError(f"{missing} of its own; for the rest of scipy.ndimage, {_scipy.CURE}")
    return getattr(theirs, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__getattr__("__all__")})
