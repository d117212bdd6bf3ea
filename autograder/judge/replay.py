"""Answers a property's calls: from the batch that the worker has already run, or live where the calls differ."""

from collections.abc import Callable
from typing import Any, NoReturn

from ..diagnosis.evidence import Failure
from ..suite.conform import Mismatch, conform
from ..suite.student import SAME_OBJECT, Student
from ..suite.suite import Exercise, Recording
from ..wire.answers import Answers
from ..wire.calls import Call
from ..wire.formula import Formula
from ..wire.values import Other, Packer

RunLive = Callable[[Call, bool], Answers]
"""Makes one call, with or without the objects that earlier calls made."""


class _Stop(BaseException):
    """Not an Exception, so that a property cannot catch it and pass on no evidence."""


class _Misshapen:
    """Stops the property when it is used. Uses not listed here raise TypeError, which fails it too."""

    def __init__(self, stop: Callable[[], NoReturn]) -> None:
        self._stop = stop

    def _use(self, *args: Any, **kwargs: Any) -> NoReturn:
        self._stop()

    __array__ = __bool__ = __eq__ = __ne__ = __getattr__ = __getitem__ = __iter__ = __len__ = _use


class Replay:
    def __init__(self, exercise: Exercise, recording: Recording, case: int, batch: Answers, live: RunLive) -> None:
        self.exercise, self.recording, self.batch, self.live = exercise, recording, batch, live
        self.case, self.recorded = case, recording.calls_of(case)
        self.made: list[Call] = []
        self.on_record = True
        self.stopped: Failure | None = None
        self.fault: BaseException | None = None

    def run(self, function: Callable[..., Any], inputs: dict[str, Any]) -> Any:
        """What `function` returns. If it does not return, `stopped` says why."""
        try:
            return function(Student(self.exercise.name, self.exercise.methods, self._perform), **inputs)
        except _Stop:
            if self.fault:
                raise self.fault from None
        except Exception as error:
            # It holds for the reference on this case, so whatever went wrong comes from the student's answers.
            self.stopped = Failure([], detail=str(error) if isinstance(error, AssertionError) else "")
        return None

    def _perform(self, call: Call) -> Any:
        place = len(self.made)
        call = _with_plain_functions(call)
        self.made.append(call)
        index = self.recorded[place] if place < len(self.recorded) else None
        if index is not None and call.attribute != self.recording.calls[index].attribute:
            index = None
        recorded = index is not None and _same_call(call, self.recording.calls[index])
        if self.exercise.is_class:
            # An object's answers depend on every call before them.
            recorded = self.on_record = recorded and self.on_record
        if index is not None and recorded and not self.exercise.is_class:
            answers, at = self.batch, index
        else:
            answers, at = self._run_live(call, place), 0
        expected = Other("") if index is None else self.recording.expected.values[index]
        error = answers.error(at)
        actual = None if error else answers.value(at)
        calls = list(self.made) if self.exercise.is_class else [call]
        failure = Failure(calls, actual, error, expected, has_expected=recorded)
        if not error:
            if isinstance(expected, Other) and index is not None:
                is_new = not call.attribute or any(c.attribute and c.target == index for c in self.recording.calls)
                return expected if is_new else SAME_OBJECT
            if index is None and call.attribute and call.args is not None and not _is_data(actual):
                return SAME_OBJECT
            try:
                return conform(actual, expected)
            except Mismatch:
                if not recorded and _is_data(actual):
                    return actual
            if isinstance(expected, tuple) and isinstance(actual, tuple | list) and len(actual) == len(expected):
                return tuple(self._part(*pair, failure) for pair in zip(actual, expected, strict=True))
        return self._stop(failure)

    def _part(self, actual: Any, expected: Any, failure: Failure) -> Any:
        """One misshapen return value fails only the properties that look at it."""
        try:
            return conform(actual, expected)
        except Mismatch:
            return _Misshapen(lambda: self._stop(failure))

    def _stop(self, failure: Failure) -> NoReturn:
        self.stopped = failure
        raise _Stop

    def _run_live(self, call: Call, place: int) -> Answers:
        try:
            return self.live(call, self.exercise.is_class and place > 0)
        except Exception as error:
            self.fault = error
            raise _Stop from None


def _is_data(value: Any) -> bool:
    return value is not None and not isinstance(value, Other)


def _same_call(made: Call, recorded: Call) -> bool:
    ours, theirs = Packer(exact=True), Packer(exact=True)
    same_form = ours.pack((made.args, made.kwargs or None)) == theirs.pack((recorded.args, recorded.kwargs or None))
    return same_form and ours.chunks == theirs.chunks


def _with_plain_functions(call: Call) -> Call:
    if not any(
        callable(value) and not isinstance(value, Formula) for value in (*(call.args or ()), *call.kwargs.values())
    ):
        return call
    from ..authoring.callables import plain

    return Call(*plain(tuple(call)))
