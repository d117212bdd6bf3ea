"""The author's own functions, run only when an answer differs from the recorded one."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..suite.conform import close
from ..suite.suite import Check, Suite

if TYPE_CHECKING:
    from ..authoring.declarations import Declarations

_BY_FINGERPRINT: dict[str, "Declarations"] = {}


def declarations(suite: Suite) -> "Declarations":
    """For a suite that holds the author's files. A public one does not, and a handout lacks `authoring` too."""
    if suite.fingerprint not in _BY_FINGERPRINT:
        from ..authoring.running import run_author_files

        needed = {path: content for path, content in suite.files.items() if not path.endswith("/mistakes.py")}
        _BY_FINGERPRINT[suite.fingerprint] = run_author_files(suite.name, needed)
    return _BY_FINGERPRINT[suite.fingerprint]


def provide_declarations(suite: Suite, declared: "Declarations") -> None:
    """For a suite that is graded where the author's files must not be."""
    _BY_FINGERPRINT[suite.fingerprint] = declared


def property_of(suite: Suite, check: Check) -> Callable[..., Any]:
    function = _shared(check.source) if check.source else declarations(suite).checks[check.key].function
    assert function is not None
    return function


@cache
def _shared(source: str) -> Any:
    defined: dict[str, Any] = {}
    exec(compile(source, "<shared property>", "exec"), {"np": np, "close": close}, defined)
    return defined.popitem()[1]
