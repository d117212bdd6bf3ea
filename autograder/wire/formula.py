"""A callable argument as plain data, so that it can be recorded, sent to a worker and pasted from a report."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np


@dataclass(eq=False)
class Formula:
    """`source` is the author's lambda or def, and `constants` are the outside names that it reads."""

    source: str
    constants: dict[str, Any]

    @property
    def def_name(self) -> str | None:
        return self.source[4 : self.source.index("(")] if self.source.startswith("def ") else None

    @cached_property
    def function(self) -> Any:
        namespace: dict[str, Any] = {"np": np, "numpy": np, "math": math}
        namespace |= {name: v.function if isinstance(v, Formula) else v for name, v in self.constants.items()}
        code = compile(self.source, "<given function>", "exec" if self.def_name else "eval")
        value = eval(code, namespace)
        return namespace[self.def_name] if self.def_name else value

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, (self.source, self.constants)
