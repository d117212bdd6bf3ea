"""A value as a *form* (JSON that gives its structure) and a run of float64 numbers.

A list of whole numbers in a form is the shape of a float array, and [] is one number. Answers are packed *loosely*:
lists of numbers, integers and booleans all become floats, so most right answers have the reference's very form and a
whole check is compared in one step. Arguments are packed *exactly*, and come back as they were.
"""

import math
import numbers
import struct
from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .formula import Formula

Form = Any
Numbers = NDArray[np.float64]

MAX_DEPTH = 16
_MAX_EXACT = 2**53
_FLOAT = np.dtype(np.float64)
_pack_float = struct.Struct("=d").pack


class WireError(Exception):
    """Bytes that are not a reply."""


class TooLarge(Exception):
    """A value past the size or nesting that a reply may have."""


@dataclass(frozen=True)
class Other:
    """Stands for a value that is not plain data."""

    kind: str


class Packer:
    """Collects the numbers of every value that it packs, up to `room` bytes."""

    def __init__(self, *, exact: bool, room: float = math.inf) -> None:
        self.exact = exact
        self.room = room
        self.chunks: list[bytes] = []

    def numbers(self) -> bytes:
        return b"".join(self.chunks)

    def pack(self, value: Any, depth: int = 0) -> Form:
        kind = type(value)
        if kind is np.ndarray and value.dtype is _FLOAT:
            self.room -= value.nbytes
            if self.room < 0:
                raise TooLarge
            self.chunks.append(value.tobytes())
            return value.shape
        if kind is np.float64 or kind is float:
            self.chunks.append(_pack_float(value))
            return ()
        if depth > MAX_DEPTH:
            raise TooLarge
        if isinstance(value, (tuple, list, range, deque)):
            return self._sequence(value, depth + 1)
        return self._rare(value, depth + 1)

    def _take(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            raise TooLarge

    def _sequence(self, items: Any, depth: int) -> Form:
        if 8 * len(items) > self.room:
            raise TooLarge
        is_tuple = isinstance(items, tuple)
        if not is_tuple and not self.exact and (array := _as_array(items)) is not None:
            return self.pack(array, depth)
        self._take(16 * len(items))
        return {"tuple" if is_tuple else "list": [self.pack(item, depth) for item in items]}

    def _rare(self, value: Any, depth: int) -> Form:
        if value is None:
            return None
        if isinstance(value, str):
            self._take(len(value))
            return str(value)
        if isinstance(value, (bool, np.bool_)):
            return {"bool": bool(value)} if self.exact else self.pack(float(value))
        if isinstance(value, (int, np.integer)):
            whole = int(value)
            if whole.bit_length() > 7000:
                raise TooLarge
            return {"int": hex(whole)} if self.exact or abs(whole) > _MAX_EXACT else self.pack(float(whole))
        if isinstance(value, numbers.Number):
            number = complex(value)  # type: ignore[call-overload]
            return {"other": "complex number"} if number.imag else self.pack(number.real)
        if isinstance(value, dict):
            self._take(16 * len(value))
            keys = sorted(value, key=repr)
            exact = Packer(exact=True)
            labels = [exact.pack(key, depth) for key in keys]
            if exact.chunks:
                return {"other": "dict with float keys"}
            return {"dict": [labels, [self.pack(value[key], depth) for key in keys]]}
        if isinstance(value, Formula) and self.exact:
            return {"formula": [value.source, self.pack(value.constants, depth)]}
        if hasattr(type(value), "__array__"):
            return self._array(np.asarray(value), depth)
        return {"other": type(value).__name__[:60]}

    def _array(self, array: NDArray[Any], depth: int) -> Form:
        if 8 * array.size > self.room:
            raise TooLarge
        kind = array.dtype.kind
        if kind not in "biuf" or (kind in "iu" and array.size and np.abs(array).max() > _MAX_EXACT):
            return self.pack(array.tolist(), depth)
        shape = self.pack(array.astype(_FLOAT).view(_FLOAT), depth)
        return {"bools" if kind == "b" else "ints": shape} if self.exact and kind != "f" else shape


def _as_array(items: Any) -> NDArray[Any] | None:
    first = items[0] if len(items) else 0.0
    # One-element arrays may stand for numbers or for rows, and only the judge knows which.
    if isinstance(first, (str, dict)) or (isinstance(first, np.ndarray) and first.size == 1 and first.ndim):
        return None
    try:
        array = np.array(items)
    except (ValueError, TypeError):
        return None
    too_big = array.dtype.kind in "iu" and array.size and np.abs(array).max() > _MAX_EXACT
    return array if array.dtype.kind in "biuf" and not too_big else None


class Unpacker:
    """Reads values back in order. Only a `trusted` one builds formulas, since those run."""

    def __init__(self, flat: Numbers, start: int = 0, *, trusted: bool = False) -> None:
        self.flat = flat
        self.at = start
        self.trusted = trusted

    def unpack(self, form: Form) -> Any:
        """`form` is the packer's own, or has been through `leaf_sizes`."""
        if type(form) is list or type(form) is tuple:
            start = self.at
            self.at += math.prod(form)
            if len(form) == 1:
                return self.flat[start : self.at].copy()
            return self.flat[start : self.at].reshape(form).copy() if form else self.flat.item(start)
        if form is None or isinstance(form, str):
            return form
        ((tag, body),) = form.items()
        if tag in ("tuple", "list"):
            items = [self.unpack(item) for item in body]
            return tuple(items) if tag == "tuple" else items
        if tag in ("ints", "bools"):
            return np.asarray(self.unpack(body)).astype(np.int64 if tag == "ints" else np.bool_)
        if tag == "int":
            return int(body, 16)
        if tag == "dict":
            return {self.unpack(key): self.unpack(item) for key, item in zip(*body, strict=True)}
        if tag == "formula" and self.trusted:
            return Formula(body[0], self.unpack(body[1]))
        return body if tag == "bool" else Other(str(body))


def leaf_sizes(form: Form, sizes: list[int], depth: int = 0) -> None:
    """Appends how many numbers each array in `form` takes. Raises WireError unless `form` can be unpacked."""
    if type(form) is list:
        if len(form) > 32 or not all(type(n) is int and 0 <= n < 2**31 for n in form):
            raise WireError("a shape is not made of small whole numbers")
        if math.prod(n or 1 for n in form) >= 2**31:
            raise WireError("an array is too large")
        sizes.append(math.prod(form))
    elif form is not None and type(form) is not str:
        if type(form) is not dict or len(form) != 1 or depth > 2 * MAX_DEPTH:
            raise WireError("a value has no known form")
        for inner in _inner_forms(*next(iter(form.items()))):
            leaf_sizes(inner, sizes, depth + 1)


def _inner_forms(tag: str, body: Any) -> list[Form]:
    match tag, body:
        case "tuple" | "list", list():
            return body
        case "ints" | "bools", list():
            return [body]
        case "dict", [list(keys), list(items)] if len(keys) == len(items) and all(_is_key(key, 0) for key in keys):
            return [*keys, *items]
        case "int", str() if len(body) < 2000 and _is_hex(body):
            return []
        case ("bool", bool()) | ("other", str()) | ("raised", int()):
            return []
    raise WireError("a value has no known form")


def _is_key(form: Form, depth: int) -> bool:
    if type(form) is dict and type(form.get("tuple")) is list and depth < MAX_DEPTH:
        return all(_is_key(item, depth + 1) for item in form["tuple"])
    return form is None or type(form) is str or (type(form) is dict and form.keys() <= {"int", "bool", "other"})


def _is_hex(text: str) -> bool:
    try:
        int(text, 16)
    except ValueError:
        return False
    return True
