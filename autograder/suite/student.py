"""The `student` that a property is given. It turns each use into a Call, whoever answers it."""

from collections.abc import Callable
from typing import Any

from ..model.errors import CourseError
from ..wire.calls import Call
from ..wire.values import Other

SAME_OBJECT = Other("the same object")
"""A method's answer when it returns its own object or nothing. Which of the two is the student's choice."""


class Student:
    def __init__(self, exercise: str, methods: list[str], perform: Callable[[Call], Any]) -> None:
        self._exercise, self._methods, self._perform = exercise, methods, perform
        self._made = 0

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name != self._exercise:
            raise CourseError(
                f"A check of `{self._exercise}` calls `student.{name}`, which would charge one slip twice. "
                f"Use `reference.{name}`."
            )
        return lambda *args, **kwargs: self._call(Call(args, kwargs))

    def _call(self, call: Call) -> Any:
        value = self._perform(call)
        self._made += 1
        if not isinstance(value, Other):
            return value
        return _Remote(self, call.target if value == SAME_OBJECT else self._made - 1)


class _Remote:
    """An instance of the student's class, which stays in the worker."""

    def __init__(self, student: Student, made_by: int) -> None:
        self._student, self._made_by = student, made_by

    def __getattr__(self, name: str) -> Any:
        if name in self._student._methods:
            return lambda *args, **kwargs: self._student._call(Call(args, kwargs, name, self._made_by))
        return self._student._call(Call(None, {}, name, self._made_by))
