"""Calls on their way to a worker. This direction is trusted, so it may use pickle."""

import io
import pickle
from collections.abc import Callable, Sequence
from itertools import chain
from operator import is_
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
    lists: list[list[Any]]
    dicts: list[dict[Any, Any]]
    """With `lists`, the parts of arguments that can be changed outside that memory, however deep they lie."""

    def watch(self) -> Callable[[], bool]:
        """A quick test that holds only while no argument has changed. Items are compared by identity."""
        memory, sizes, items = bytes(self.memory), self._sizes(), self._items()
        return lambda: self.memory == memory and self._sizes() == sizes and all(map(is_, self._items(), items))

    def _sizes(self) -> tuple[list[Any], ...]:
        return [array.shape for array in self.arrays], [*map(len, self.lists), *map(len, self.dicts)]

    def _items(self) -> list[Any]:
        return list(chain(*self.lists, *self.dicts, *map(dict.values, self.dicts)))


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
    lists: list[list[Any]] = []
    dicts: list[dict[Any, Any]] = []

    def viewed(value: Any) -> Any:
        if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
            views.append(_View(value, memory))
            return views[-1]
        # Copies, so that no two calls share a list that one of them might change.
        if isinstance(value, dict):
            dicts.append({key: viewed(item) for key, item in value.items()})
            return dicts[-1]
        if isinstance(value, list):
            lists.append(list(map(viewed, value)))
            return lists[-1]
        return tuple(map(viewed, value)) if isinstance(value, tuple) else value

    plain = [
        (None if args is None else tuple(map(viewed, args)), {k: viewed(v) for k, v in kwargs.items()}, name, target)
        for args, kwargs, name, target in calls
    ]
    stream = io.BytesIO()
    _ViewPickler(stream, memory).dump((plain, memory, views, lists, dicts))
    return stream.getvalue()


def decode_batch(encoded: bytes) -> Batch:
    return Batch(*pickle.loads(encoded))
