"""Plain explanations of common exceptions, at the student's own line."""

import re

from ..suite.suite import Exercise, Suite
from ..wire.answers import CRASH, NOT_ALLOWED, SOLVER, TIME_LIMIT, TOO_LARGE, Raised
from .evidence import Hint

_IMPORTS = {"np": "import numpy as np", "numpy": "import numpy", "math": "import math", "scipy": "import scipy.special"}
_MATRIX = "The inner sizes of a matrix product differ: `A @ B` needs as many columns in A as there are rows in B. "
_ONE_NUMBER = "An array was used where a single number is needed. "

# Each row: the kind, a pattern in the message, the cause's label, and the explanation. Groups hold names only.
_COMMON = [
    (TIME_LIMIT, "", "out of time", "It did not finish in time. Check that every loop can end, and does no needless work."),
    (CRASH, "", "stops Python", "It stopped Python itself. Remove calls such as `os._exit`, and `return` the answer."),
    (TOO_LARGE, "", "too large", "It returned or wrote far more than the answer needs. Check the sizes that it builds."),
    ("MemoryError", "", "out of memory", "It used too much memory. Look for a list or an array that keeps growing."),
    ("SystemExit", "", "exits", "It calls `exit`, which ends the program. Use `return` to hand back the answer."),
    ("RecursionError", "", "endless recursion", "It calls itself without end. Did you mean another function's name?"),
    ("NotImplementedError", "", "unfinished", "It reaches a `raise NotImplementedError`. Finish that code, and remove the line."),
    ("AssertionError", "", "own assertion", "One of your own `assert` lines refuses an input that the docstring allows."),
    ("UnboundLocalError", r"'(\w+)'", "unset variable", "`{0}` is used before it has a value on this path, as when a loop runs zero times. Set it first."),
    ("ValueError", "matmul|not aligned|shape-mismatch", "matrix shapes", _MATRIX + "Check the order, and whether one needs `.T`."),
    ("ValueError", "broadcast", "shapes do not fit", "Two arrays of different shapes are combined entry by entry. Print each `.shape`, and check `*` against `@`, and the `axis`."),
    ("ValueError", "truth value", "array in a condition", "An `if`, `max`, `min`, `and` or `or` was given a whole array. Use `np.where`, `np.maximum`, or `.all()`."),
    ("ValueError", "same number of dimensions|concatenation axis", "arrays do not join", "The arrays being joined do not line up. Side by side, both need two dimensions and the same number of rows."),
    ("ValueError", "reshape", "fixed shape", "A `reshape` asks for a shape that does not fit this input. Take sizes from the arguments."),
    ("ValueError", "values to unpack", "unpacking", "The number of names left of `=` differs from the number of values. Do not assume a size."),
    ("ValueError", "with a sequence", "array for a number", _ONE_NUMBER + "Is a sum missing?"),
    ("ValueError", "math domain|expected a (?:positive|nonnegative)", "outside the domain", "A `math` function got a value that it is not defined for, such as the log of 0."),
    ("TypeError", "scalars|0-dimensional", "array for a number", _ONE_NUMBER + "`float` and `math` take one number; `np.exp` and `np.log` take arrays."),
    ("TypeError", "NoneType", "uses None", "A value here is `None`. A function that it came from may have no `return`."),
    ("TypeError", "ellipsis", "unfinished", "A `...` placeholder is still there. Replace it with your code."),
    ("TypeError", "bitwise_xor|for \\^", "caret for a power", "In Python `^` is not a power. Write `**`."),
    ("TypeError", "not callable", "calls a value", "Something that is not a function is followed by `(`. Look for a missing `*`, round brackets used to index, or a variable with a function's name."),
    ("TypeError", "interpreted as an integer|indices must be", "float as an index", "A count or an index must be an `int`. `/` gives a float; `//` does not."),
    ("TypeError", "multiply sequence|concatenate list|'list' and|and 'list'", "arithmetic on a list", "Arithmetic on a Python list does not work entry by entry. Make it an array with `np.array`."),
    ("TypeError", "Cannot interpret", "shape without brackets", "A shape goes in one pair of brackets of its own, as in `np.ones((m, 1))`."),
    ("TypeError", "has no len|unsized|not iterable|0-d array|not subscriptable", "number for an array", "A single number is used as if it were an array or a list."),
    ("TypeError", "positional argument|keyword argument", "wrong arguments", "A function is called with other arguments than it takes. Compare the call with its `def` line."),
    ("UFuncTypeError", "cast", "in-place on integers", "`-=`, `+=` and `/=` cannot store fractions in an integer array. Write `a = a - b`, or start from `a.astype(float)`."),
    ("IndexError", "too many indices|tuple index|scalar variable", "too many indices", "An array has fewer dimensions than this line assumes. Compare the shapes in the docstring."),
    ("IndexError", "only integers|must be of integer", "float as an index", "An index must be an `int`. Convert it with `int(...)` or `.astype(int)`."),
    ("IndexError", "", "index out of range", "An index goes past the end. Indices run from 0 to the length less 1, and sizes must come from the arguments."),
    ("AxisError", "", "no such axis", "`axis` names a dimension that this array does not have. A vector has only axis 0."),
    ("LinAlgError", "square|two-dimensional", "not square", "Only a square matrix can be inverted or solved directly. Check which matrix you pass."),
    ("LinAlgError", "Singular", "singular matrix", "The matrix being inverted has no inverse. Check the order and the transposes that build it."),
    ("ZeroDivisionError", "", "division by zero", "It divides by zero. Check the divisor on the smallest input."),
    ("OverflowError", "", "overflow", "A number grew too large, as `math.exp` does past about 709. NumPy's functions give `inf` and carry on."),
    ("AttributeError", r"module '([\w.]+)' has no attribute '(\w+)'", "no such function", "`{0}` has nothing called `{1}`. Check the spelling, and that this version still has it."),
    ("AttributeError", r"'([\w.]+)' object has no attribute '(\w+)'", "no such attribute", "A `{0}` has no `.{1}`. Check the spelling, and what type the value really is."),
    ("KeyError", "", "missing key", "A dictionary is asked for a key that it does not hold."),
    ("(?:FileNotFound|Permission|OS)Error", "", "uses files", "It tries to use a file, the network or another program. A graded function has only its arguments."),
]  # fmt: skip


def is_decisive(error: Raised) -> bool:
    """Whether the exception says all there is to say, so that no other explanation is worth seeking."""
    return error.kind in (SOLVER, NOT_ALLOWED, "NameError", "NotImplementedError", CRASH)


def explain_exception(error: Raised, suite: Suite, exercise: Exercise) -> Hint | None:
    hint = _particular(error, suite, exercise) or _common(error)
    return Hint(hint.cause, f"In {error.where}: {hint.text}") if hint and error.where else hint


def _common(error: Raised) -> Hint | None:
    for kind, pattern, cause, text in _COMMON:
        if re.fullmatch(f"_?{kind}", error.kind) and (found := re.search(pattern, error.message)):
            return Hint(cause, text.format(*found.groups()))
    return None


def _particular(error: Raised, suite: Suite, exercise: Exercise) -> Hint | None:
    module = re.sub(r"[^\w.]", "", error.message)[:80]
    if error.kind == SOLVER:
        return Hint("ready-made solver", f"`{module}` is a ready-made solver. This exercise is to write the method yourself.")
    if error.kind == NOT_ALLOWED:
        allowed = ", ".join(f"`{package}`" for package in suite.packages)
        text = f"It uses `{module}`. Graded functions may use {allowed}, the standard library, and files that you hand in."
        return Hint("package not allowed", text)
    if error.kind == "NameError" and (named := re.search(r"'(\w+)'", error.message)):
        return _undefined(named[1], error, suite)
    if error.kind == "TypeError" and not error.where and "argument" in error.message and not exercise.is_class:
        signature = f"{exercise.name}({', '.join(exercise.parameters)})"
        return Hint("changed signature", f"It must accept the call `{signature}`. Put the `def` line back as it was given.")
    return None


def _undefined(name: str, error: Raised, suite: Suite) -> Hint:
    if error.explanation == "variable":
        text = (
            f"It reads `{name}`, a variable set outside the function, which is not there when it is graded. "
            "Work it out from the arguments, inside the function."
        )
        return Hint("uses a notebook variable", text)
    if error.explanation:
        return Hint("helper not loaded", f"It needs `{name}`, which was never defined, because {error.explanation}")
    if name in _IMPORTS:
        return Hint("missing import", f"`{name}` is not imported. Add `{_IMPORTS[name]}` to what you hand in.")
    if name in suite.order:
        return Hint("missing function", f"It calls `{name}`, which is not in what you handed in.")
    text = (
        f"`{name}` is not defined. Check its spelling and its import. If it is a variable of your notebook, "
        "work it out from the arguments, inside the function."
    )
    return Hint("undefined name", text)
