"""Follow-through: the student's worker asks, and a second worker, which holds the reference, answers."""

import inspect
import select
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FunctionType
from typing import Any

import numpy as np

from ..model.limits import MB, Limits
from ..wire import frames
from ..wire.requests import StandIns
from ..wire.values import Packer, TooLarge, Unpacker, WireError, leaf_sizes
from .timer import TimeLimit, Timer


class _Link:
    """One end of the socket between the two. Loops repeat the same shapes, so each head is worked out once."""

    def __init__(self, descriptor: int, limits: Limits) -> None:
        self.descriptor, self.limit = descriptor, limits.reply_mb * MB
        self.written: dict[Any, bytes] = {}
        self.read: dict[bytes, tuple[str, list[Any], int]] = {}

    def send(self, name: str, values: Any) -> None:
        packer = Packer(exact=True, room=self.limit)
        forms = [packer.pack(value) for value in values]
        try:
            head = self.written[name, *forms]
        except (KeyError, TypeError) as miss:
            head = frames.to_json({"name": name, "forms": forms}).encode()
            if isinstance(miss, KeyError):
                self.written[name, *forms] = head
        frames.send(self.descriptor, head, packer.numbers())

    def receive(self) -> tuple[str, list[Any]]:
        head, body = frames.receive(self.descriptor, self.limit)
        if head not in self.read:
            parsed = frames.parse_head(head)
            sizes: list[int] = []
            leaf_sizes({"list": parsed.get("forms")}, sizes)
            if len(self.read) > 1000:
                self.read.clear()
            self.read[head] = frames.text(parsed.get("name")), parsed["forms"], 8 * sum(sizes)
        name, forms, size = self.read[head]
        if size != len(body):
            raise WireError("a call's numbers do not fit its shapes")
        unpack = Unpacker(np.frombuffer(body)).unpack
        return name, [unpack(form) for form in forms]


class Asker:
    def __init__(self, descriptor: int, limits: Limits) -> None:
        self.link = _Link(descriptor, limits)

    @contextmanager
    def standing_in(self, namespace: dict[str, Any], stand_ins: StandIns) -> Iterator[None]:
        originals = {name: namespace[name] for name in stand_ins if name in namespace}
        codes = []
        for name, (parameters, containers) in stand_ins.items():
            own = originals.get(name)
            namespace[name] = stand_in = self._stand_in(name, parameters, own, containers)
            # An alias, a default argument or a sibling module holds the function itself, so change that too.
            if isinstance(own, FunctionType) and not own.__closure__:
                codes.append((own, own.__code__, own.__kwdefaults__))
                own.__code__, own.__kwdefaults__ = _forward.__code__, {"_stand_in": stand_in}
        try:
            yield
        finally:
            for function, code, defaults in reversed(codes):
                function.__code__, function.__kwdefaults__ = code, defaults
            for name in stand_ins:
                namespace.pop(name, None)
            namespace.update(originals)

    def _stand_in(self, name: str, parameters: list[str], own: Any, containers: list[str]) -> Callable[..., Any]:
        try:
            signature = inspect.signature(own)
        except (TypeError, ValueError):
            signature = None

        def ask(*args: Any, **kwargs: Any) -> Any:
            if kwargs or len(args) != len(parameters):
                args = _in_order(signature, parameters, args, kwargs)
            self.link.send(name, args)
            problem, answer = self.link.receive()
            if problem:
                raise ValueError(f"`{name}` {problem}")
            if type(answer[0]) is tuple and len(answer[0]) == len(containers):
                return tuple(map(_within, containers, answer[0]))
            return _within(containers[0] if containers else "", answer[0])

        return ask


def _in_order(own: inspect.Signature | None, parameters: list[str], args: Any, kwargs: dict[str, Any]) -> Any:
    """The student may have renamed parameters or added optional ones. Failing that, the exercise's names serve."""
    if (
        own
        and len(own.parameters) >= len(parameters)
        and all(p.kind != p.VAR_POSITIONAL for p in own.parameters.values())
    ):
        bound = own.bind(*args, **kwargs)
        bound.apply_defaults()
        return bound.args[: len(parameters)]
    rest = [kwargs.pop(name) for name in parameters[len(args) :] if name in kwargs]
    return (*args, *rest, *kwargs.values())[: len(parameters)]


def _as_array(value: Any) -> Any:
    """The student's other functions may pass on a list, which is as right as an array."""
    if type(value) in (list, tuple) and len(value) and not isinstance(value[0], str):
        with suppress(ValueError):
            return array if (array := np.array(value)).dtype.kind in "biuf" else value
    return value


def _within(container: str, answer: Any) -> Any:
    if type(answer) is float:
        return np.array([answer]) if container == "single" else np.float64(answer)
    return answer.tolist() if container == "list" and type(answer) is np.ndarray else answer


def _forward(*args: Any, _stand_in: Any = None, **kwargs: Any) -> Any:
    return _stand_in(*args, **kwargs)


class Answerer:
    def __init__(self, descriptor: int, limits: Limits) -> None:
        self.link = _Link(descriptor, limits)
        self.limits = limits

    def answer(self, functions: dict[str, Any], timer: Timer, judge: int) -> list[str]:
        """Serves until `judge` is readable, and returns the names that were asked for."""
        asked = set()
        poller = select.poll()
        poller.register(judge, select.POLLIN)
        poller.register(self.link.descriptor, select.POLLIN)
        calls = 0
        while [ready for ready, _ in poller.poll()] == [self.link.descriptor]:
            try:
                name, args = self.link.receive()
                calls += 1
                asked.add(name)
                if calls > self.limits.follow_through_calls or timer.expired:
                    self.link.send("was called more often than follow-through allows", ())
                else:
                    self._reply(functions.get(name), args, timer)
            except (EOFError, OSError, WireError):
                break
        return sorted(asked & functions.keys())

    def _reply(self, function: Any, args: list[Any], timer: Timer) -> None:
        try:
            try:
                timer.running = True
                answer = function(*map(_as_array, args))
            finally:
                timer.running = False
        except (Exception, TimeLimit):
            # The exception's own text could quote the reference.
            self.link.send("was given arguments that it is not defined for", ())
            return
        try:
            self.link.send("", (answer,))
        except TooLarge:
            self.link.send("was asked for too large an answer", ())
