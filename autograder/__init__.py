"""The names that an assignment's checks.py and mistakes.py use."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .authoring.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # They bring Hypothesis and NumPy, which neither `--help` nor a worker should wait for.
    from importlib import import_module, util

    if name != "__all__" and (name.startswith("__") or util.find_spec(f"{__name__}.{name}")):
        raise AttributeError(name)
    return getattr(import_module(".authoring.api", __name__), name)
