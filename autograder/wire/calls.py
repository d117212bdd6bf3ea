"""Calls on their way to a worker. This direction is trusted, so it may use pickle."""

import io
import pickle
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np


class Call(NamedTuple):
    """A call of the exercise or, with `attribute`, of something on the object that an earlier call returned."""

    args: tuple[Any, ...] | None
    """None reads the attribute without calling it."""
    kwargs: dict[str, Any]
    attribute: str = ""
    target: int = 0
    """The place of that earlier call in the batch."""


class Batch(NamedTuple):
    calls: list[tuple[Any, ...]]
    memory: bytearray
    """Every array argument is a view of its own part of this, so one comparison shows whether any was changed."""
    arrays: list[Any]


class _ViewPickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, memory: bytearray) -> None:
        super().__init__(stream, 5)
        self.memory = memory

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _View):
            return np.ndarray, (value.shape, value.dtype, self.memory, value.offset)
        return NotImplemented


class _View:
    def __init__(self, array: Any, memory: bytearray) -> None:
        # By its letter, since a pickled dtype comes back as a copy, which NumPy handles more slowly.
        self.shape, self.dtype, self.offset = array.shape, array.dtype.char, len(memory)
        memory += array.tobytes() + bytes(-array.nbytes % 16)


def encode_batch(calls: Sequence[Call]) -> bytes:
    """Unpickles as the fields of a Batch, with no Python-level work per array."""
    memory = bytearray()
    views: list[_View] = []

    def viewed(value: Any) -> Any:
        if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
            views.append(_View(value, memory))
            return views[-1]
        # A copy, so that no two calls share a list that one of them might change.
        return pickle.loads(pickle.dumps(value)) if isinstance(value, (list, dict, tuple)) else value

    plain = [
        (None if args is None else tuple(map(viewed, args)), {k: viewed(v) for k, v in kwargs.items()}, name, target)
        for args, kwargs, name, target in calls
    ]
    nested = any(isinstance(v, (list, dict, tuple)) for c in calls for v in (*(c.args or ()), *c.kwargs.values()))
    stream = io.BytesIO()
    _ViewPickler(stream, memory).dump(((plain, memory, views), nested))
    return stream.getvalue()


def decode_batch(encoded: bytes) -> tuple[Batch, bool]:
    """The batch, and whether any argument is a container, which lies outside its memory."""
    fields, nested = pickle.loads(encoded)
    return Batch(*fields), nested
