"""Follow-through: the student's worker asks, and a second worker, which holds the reference, answers."""

import inspect
import marshal
import select
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FunctionType
from typing import Any

import numpy as np

from ..model.limits import MB, Limits
from ..wire import frames
from ..wire.requests import StandIns
from ..wire.values import Other, Packer, TooLarge, Unpacker, WireError, leaf_sizes
from .timer import TimeLimit, Timer

Message = tuple[bytes, bytes]
# In place of a problem: the reference draws random numbers, so it must be asked each time.
_BY_CHANCE = "by chance"
_NOT_DATA = "was given something other than plain data, which follow-through cannot pass on"
_REMEMBERED_BYTES = MB
# A list that grows gives a new, longer head at every call, and those must not pile up.
_MOST_HEADS = _LONGEST_KEPT_HEAD = 1000


class NotData(ValueError):
    """A limit of follow-through, and no fault of the student's."""


class _Link:
    """One end of the socket between the two. Loops repeat the same shapes, so each head is worked out once."""

    def __init__(self, descriptor: int, limits: Limits) -> None:
        self.descriptor, self.limit = descriptor, limits.reply_mb * MB
        self.written: dict[bytes, bytes] = {}
        self.read: dict[bytes, tuple[str, list[Any], int]] = {}

    def send(self, name: str, values: Any) -> None:
        frames.send(self.descriptor, *self.encode(name, values))

    def receive(self) -> Message:
        return frames.receive(self.descriptor, self.limit)

    def encode(self, name: str, values: Any) -> Message:
        packer = Packer(exact=True, room=self.limit)
        forms = list(map(packer.pack, values))
        # Forms may hold dicts, so they cannot be keys themselves. This is far quicker than JSON.
        key = marshal.dumps((name, forms), 2)
        if (head := self.written.get(key)) is None:
            if len(self.written) > _MOST_HEADS or len(key) > _LONGEST_KEPT_HEAD:
                self.written.clear()
            head = self.written[key] = frames.to_json({"name": name, "forms": forms}).encode()
        return head, packer.numbers()

    def decode(self, head: bytes, body: bytes) -> tuple[str, list[Any]]:
        if head not in self.read:
            parsed = frames.parse_head(head)
            sizes: list[int] = []
            leaf_sizes({"list": parsed.get("forms")}, sizes)
            if len(self.read) > _MOST_HEADS or len(head) > _LONGEST_KEPT_HEAD:
                self.read.clear()
            self.read[head] = frames.text(parsed.get("name")), parsed["forms"], 8 * sum(sizes)
        name, forms, size = self.read[head]
        if size != len(body):
            raise WireError("a call's numbers do not fit its shapes")
        return name, list(map(Unpacker(np.frombuffer(body)).unpack, forms))


class Asker:
    def __init__(self, descriptor: int, limits: Limits) -> None:
        self.link = _Link(descriptor, limits)
        self.heard: dict[Message, Message] = {}
        self.settled: dict[Message, Message] = {}
        self.room = _REMEMBERED_BYTES

    def _ask(self, name: str, args: Any) -> Any:
        question = self.link.encode(name, args)
        if reply := self.settled.get(question):
            return self.link.decode(*reply)[1][0]
        frames.send(self.link.descriptor, *question)
        reply = self.link.receive()
        problem, answer = self.link.decode(*reply)
        if not problem:
            self._remember(question, reply)
        elif problem != _BY_CHANCE:
            raise (NotData if problem == _NOT_DATA else ValueError)(f"`{name}` {problem}")
        return answer[0]

    def _remember(self, question: Message, reply: Message) -> None:
        """A descent that has settled repeats its last few calls to the end. Twice the same reply is taken as final."""
        if self.heard.get(question) == reply:
            self.settled[question] = reply
            return
        self.room -= len(question[0]) + len(question[1]) + len(reply[0]) + len(reply[1])
        if self.room < 0:
            self.heard, self.settled, self.room = {}, {}, _REMEMBERED_BYTES
        self.heard[question] = reply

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
            answer = self._ask(name, args)
            if type(answer) is tuple and len(answer) == len(containers):
                return tuple(map(_within, containers, answer))
            return _within(containers[0] if containers else "", answer)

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
    def __init__(self, descriptor: int, limits: Limits, *, uses_chance: bool) -> None:
        self.link = _Link(descriptor, limits)
        self.limits = limits
        self.remark = _BY_CHANCE if uses_chance else ""

    def answer(self, functions: dict[str, Any], timer: Timer, judge: int) -> None:
        """Serves until `judge` is readable."""
        poller = select.poll()
        poller.register(judge, select.POLLIN)
        poller.register(self.link.descriptor, select.POLLIN)
        calls = 0
        while judge not in dict(poller.poll()):
            try:
                question = self.link.receive()
                calls += 1
                if calls > self.limits.follow_through_calls or timer.expired:
                    self.link.send("was called more often than follow-through allows", ())
                else:
                    self._reply(functions, question, timer)
            except (EOFError, OSError, WireError):
                break

    def _reply(self, functions: dict[str, Any], question: Message, timer: Timer) -> None:
        try:
            name, args = self.link.decode(*question)
        except WireError:
            self.link.send(_NOT_DATA, ())
            return
        try:
            try:
                timer.running = True
                answer = functions[name](*map(_as_array, args))
            finally:
                timer.running = False
        except (Exception, TimeLimit):
            # The exception's own text could quote the reference.
            is_data = not any(isinstance(value, Other) for value in args)
            self.link.send("was given arguments that it is not defined for" if is_data else _NOT_DATA, ())
            return
        try:
            self.link.send(self.remark, (answer,))
        except TooLarge:
            self.link.send("was asked for too large an answer", ())
