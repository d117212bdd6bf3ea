"""One submission's functions, and the answers that they give to the judge's requests."""

import random
import sys
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np

from ..model.limits import MB
from ..wire.answers import FATAL, NOT_ALLOWED, NOT_DATA, NOT_RUN, SOLVER, TIME_LIMIT, TOO_LARGE
from ..wire.calls import Batch, decode_batch
from ..wire.frames import HEAD_SHARE, to_json
from ..wire.requests import Inspect, Load, Run, StandIns
from ..wire.values import Packer, TooLarge
from .imports import Refused, StandIn
from .inspection import inspect_function
from .loader import Loader, message_of
from .output import Output
from .stand_ins import NotData
from .timer import TimeLimit, Timer

Reply = tuple[bytes, bytes]
_LONGEST_WRITTEN_ANSWER = 20_000
# A reply is sent once it fills this share of its room, so that the next batch is rarely run in vain.
_EARLY_SHARE = 16


class Session:
    loader: Loader
    namespace: dict[str, Any]

    def __init__(self, announce: Callable[[str], None] = lambda _: None, given: dict[str, Any] | None = None) -> None:
        """`given` is a namespace that already holds the functions, in place of source to load."""
        self.announce, self.given = announce, given
        self.timer = Timer(lambda file: file in self.loader.sources)
        self.standing_in: Callable[[dict[str, Any], StandIns], AbstractContextManager[None]] | None = None
        self.objects: list[Any] = []
        self.trial: tuple[str, StandIns] = "", {}

    def handle(self, request: Load | Run | Inspect) -> Reply:
        if isinstance(request, Inspect):
            found = inspect_function(self.namespace.get(request.name), self.namespace, self.loader)
            return to_json(found).encode(), b""
        if isinstance(request, Load):
            self.limits = request.limits
            self.output = Output(request.limits.output_kb * 1024)
        streams, errors = (sys.stdout, sys.stderr), np.seterr(all="ignore")
        sys.stdout = sys.stderr = self.output
        try:
            with warnings.catch_warnings(action="ignore"):
                return self._load(request) if isinstance(request, Load) else self._run(request)
        finally:
            sys.stdout, sys.stderr = streams
            np.seterr(**errors)

    def _load(self, request: Load) -> Reply:
        sources = [*(text for _, text in request.cells), *request.modules.values()]
        self.uses_chance = any("random" in text for text in sources)
        self._seed()
        self.loader = Loader(request, self.timer, self.output, self.announce)
        self.namespace = self.loader.load() if self.given is None else self.loader.adopt(self.given)
        absent = [name for name in request.functions if not callable(self.namespace.get(name))]
        reply = {
            "notes": self.loader.notes,
            "skipped": self.loader.skipped,
            "absent": absent,
            "definitions": self.loader.definitions[:100],
            "reasons": [self.loader.missing.get(name, "") for name in [*request.functions, *request.variables]],
            "values": [_as_text(self.namespace.get(name)) for name in request.variables],
        }
        return to_json(reply).encode(), b""

    def _seed(self) -> None:
        if self.uses_chance:
            random.seed(0)
            np.random.seed(0)

    def _run(self, request: Run) -> Reply:
        if (request.name, request.stand_ins) != self.trial:
            self.trial = request.name, request.stand_ins
            self.output.reset()
        room = self.limits.reply_mb * MB
        parts: list[dict[str, Any]] = []
        bodies: list[bytes] = []
        self.timer.start(request.seconds, request.call_seconds, request.stuck)
        stand_in = self.standing_in if request.stand_ins else None
        with stand_in(self.namespace, request.stand_ins) if stand_in else nullcontext():
            for encoded in request.batches:
                part, body = self._answer(request, encoded)
                parts.append(part)
                bodies.append(body)
                if any(error[0] in FATAL for error in part["errors"]) or sum(map(len, bodies)) > room // _EARLY_SHARE:
                    break
        head, body = to_json({"parts": parts, "seconds": self.timer.used()}).encode(), b"".join(bodies)
        if len(head) <= room // HEAD_SHARE and len(body) <= room:
            return head, body
        # Each of several parts may fit by itself. A reply with none makes the judge ask for them one by one.
        refused = {"forms": [{"raised": 0}] * len(parts[0]["forms"]), "errors": [self._describe(TooLarge())], "size": 0}
        parts = [parts[0] | refused] if len(parts) == 1 else []
        return to_json({"parts": parts, "seconds": self.timer.used()}).encode(), b""

    def _answer(self, request: Run, encoded: bytes) -> tuple[dict[str, Any], bytes]:
        began = self.timer.used()
        if not request.keep_objects:
            self.objects = []
            self._seed()
        batch = decode_batch(encoded)
        is_untouched = batch.watch()
        packer = Packer(exact=False, room=self.limits.reply_mb * MB)
        forms, errors = self._call_each(self.namespace.get(request.name), batch, packer)
        body = packer.numbers()
        part = {
            "forms": forms,
            "errors": errors,
            "size": len(body),
            "changed": {} if is_untouched() else _changed_arguments(batch, decode_batch(encoded)),
            "containers": _containers(self.objects[-1] if self.objects else None),
            "printed": self.output.take(),
            "seconds": self.timer.used() - began,
        }
        return part, body

    def _call_each(self, function: Any, batch: Batch, packer: Packer) -> tuple[list[Any], list[tuple[str, ...]]]:
        timer, objects, pack, chunks = self.timer, self.objects, packer.pack, packer.chunks
        forms: list[Any] = []
        errors: dict[tuple[str, ...], int] = {}
        for args, kwargs, attribute, target in batch.calls:
            packed = len(chunks)
            value = None
            try:
                try:
                    timer.call += 1
                    timer.running = True
                    if attribute:
                        value = getattr(objects[target], attribute)
                        value = value if args is None else value(*args, **kwargs)
                    else:
                        value = function(*args, **kwargs)
                    form = pack(value)
                finally:
                    timer.running = False
                if timer.expired:
                    raise TimeLimit
            except BaseException as error:
                if isinstance(error, KeyboardInterrupt) and self.standing_in is None:
                    raise
                del chunks[packed:]
                form = {"raised": errors.setdefault(self._describe(error), len(errors))}
                if isinstance(error, TimeLimit | MemoryError | TooLarge):
                    forms.append(form)
                    break
            forms.append(form)
            objects.append(value)
        if rest := len(batch.calls) - len(forms):
            forms += [{"raised": errors.setdefault((NOT_RUN, "", "", "", "", ""), len(errors))}] * rest
        return forms, list(errors)

    def _describe(self, error: BaseException) -> tuple[str, ...]:
        """The fields of a Raised."""
        loader = self.loader
        where = line = function = explanation = ""
        if place := loader.innermost(error.__traceback__):
            file, number, function = place
            where, line = loader.where(file, number), loader.line(file, number)
        kind, message = type(error).__name__, message_of(error)
        if isinstance(error, TimeLimit):
            kind, function = TIME_LIMIT, self.timer.culprit
        elif isinstance(error, TooLarge):
            kind = TOO_LARGE
        elif isinstance(error, NotData):
            kind = NOT_DATA
        elif isinstance(error, Refused):
            kind = SOLVER if error.solver else NOT_ALLOWED
        elif isinstance(error, NameError):
            name = error.name or ""
            if name in loader.variables:
                explanation = "variable"
            elif name in loader.missing:
                explanation = loader.missing[name]
        return kind, message, where, line, function, explanation


def _containers(value: Any) -> list[str]:
    """For each value returned: whether it is a list, or an array of one element. Callers may rely on that."""
    return [
        "list" if type(part) is list else "single" if type(part) is np.ndarray and part.size == 1 else ""
        for part in (value[:10] if type(value) is tuple else [value])
    ]


def _changed_arguments(used: Batch, fresh: Batch) -> dict[int, list[str]]:
    changed = {}
    for index, (after, before) in enumerate(zip(used.calls, fresh.calls, strict=True)):
        pairs = [*enumerate(zip(after[0] or (), before[0] or (), strict=True))]
        pairs += [(key, (after[1][key], value)) for key, value in before[1].items()]
        if names := [str(name) for name, (new, old) in pairs if _differs(new, old)]:
            changed[index] = names
    return changed


def _differs(new: Any, old: Any) -> bool:
    if isinstance(old, np.ndarray):
        return bool(new.shape != old.shape or new.tobytes() != old.tobytes())
    if isinstance(old, list | tuple):
        return len(new) != len(old) or any(
            type(a) is not type(b) or _differs(a, b) for a, b in zip(new, old, strict=True)
        )
    if isinstance(old, dict):
        return _differs(list(new.items()), list(old.items()))
    return not callable(old) and new != old and old == old


def _as_text(value: Any) -> str:
    """A variable's value as the answer to a question."""
    if isinstance(value, list | tuple | set):
        return ", ".join(sorted(item for item in value if isinstance(item, str)))[:_LONGEST_WRITTEN_ANSWER]
    unanswered = value is None or value is ... or callable(value) or isinstance(value, StandIn)
    return "" if unanswered else str(value).strip()[:_LONGEST_WRITTEN_ANSWER]
