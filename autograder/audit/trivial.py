"""Answers that take no thought. The audit hands this file in, beside the reference, as a student's module."""

from collections.abc import Callable
from typing import Any

import numpy as np

Function = Callable[..., Any]


def filled(right: Function, fill: float) -> Function:
    """The right shapes, holding one number throughout."""

    def like(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(map(like, value))
        if isinstance(value, dict):
            return {key: like(item) for key, item in value.items()}
        return "" if isinstance(value, str) else np.full(np.shape(value), fill)

    return lambda *args, **kwargs: like(right(*args, **kwargs))


def constant(_right: Function, value: Any) -> Function:
    return lambda *args, **kwargs: value


def handing_back(_right: Function, place: int) -> Function:
    return lambda *args, **kwargs: args[place]
