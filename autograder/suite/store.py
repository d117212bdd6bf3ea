"""A suite as bytes: one line of JSON, then the arrays and files that it points into. Nothing in it is pickled."""

import dataclasses
import json
from typing import Any

import numpy as np

from ..model.limits import Limits
from ..wire.answers import Answers, Raised
from .expected import Tolerance
from .suite import Check, Choice, Exercise, Mistake, PlotSpec, Recording, Stored, Suite, Written

_KINDS = (
    Answers,
    Check,
    Choice,
    Exercise,
    Limits,
    Mistake,
    PlotSpec,
    Raised,
    Recording,
    Stored,
    Suite,
    Tolerance,
    Written,
)
_BY_NAME = {kind.__name__: kind for kind in _KINDS}


def dump_suite(suite: Suite) -> bytes:
    blob = bytearray()

    def plain(value: Any) -> Any:
        if isinstance(value, _KINDS):
            return {"$": type(value).__name__} | {f.name: getattr(value, f.name) for f in dataclasses.fields(value)}
        data = bytes(value) if isinstance(value, bytes) else value.tobytes()
        blob.extend(data)
        return {"$": "bytes" if isinstance(value, bytes) else "numbers", "span": [len(blob) - len(data), len(blob)]}

    return json.dumps(suite, default=plain, separators=(",", ":")).encode() + b"\n" + blob


def load_suite(data: bytes) -> Suite:
    head, _, blob = data.partition(b"\n")

    def built(fields: dict[str, Any]) -> Any:
        kind = fields.pop("$", None)
        if kind is None:
            return fields
        if kind in ("bytes", "numbers"):
            start, end = fields["span"]
            if end > len(blob):
                raise ValueError("the suite is cut off")
            return blob[start:end] if kind == "bytes" else np.frombuffer(blob[start:end])
        if kind == "Answers":
            fields["changed"] = {int(call): names for call, names in fields["changed"].items()}
        return _BY_NAME[kind](**fields)

    suite: Suite = json.loads(head, object_hook=built)
    return suite
