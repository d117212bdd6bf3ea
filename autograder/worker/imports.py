"""What `import` gives student code. It depends on grading.yaml, and never on what happens to be installed."""

import builtins
import dis
import sys
import time
from collections.abc import Callable, Collection, Iterator
from types import FrameType, ModuleType
from typing import Any, NoReturn

import numpy as np

# Libraries that only show things. A function may call them, to no effect.
_FOR_SHOW = ("matplotlib", "mpl_toolkits", "seaborn", "plotly", "IPython", "ipywidgets", "google", "tqdm", "otter")
_PLOTTING_NAMES = """
    plot show figure title xlabel ylabel legend grid scatter subplot subplots semilogx semilogy loglog xlim ylim hist
    bar contour contourf imshow colorbar savefig clf pause gca xticks yticks tight_layout axhline axvline clear_output
"""
_PLOTTING = tuple(_PLOTTING_NAMES.split())
# Pauses for a reader's benefit cost nothing, and a sleeping loop meets the CPU limit like any other.
_TIME = ModuleType("time")
vars(_TIME).update(vars(time), sleep=lambda _: None)


class Refused(ImportError):
    def __init__(self, module: str, *, solver: bool) -> None:
        super().__init__(module)
        self.module, self.solver = module, solver


def within(module: str, packages: Collection[str]) -> bool:
    return any(module == package or module.startswith(package + ".") for package in packages)


class StandIn:
    """Imported in place of a library that graded code cannot have."""

    __all__: tuple[str, ...] = ()


class Inert(StandIn):
    """Accepts anything, and does nothing."""

    __all__ = _PLOTTING

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name in ("trange", "tnrange"):
            return lambda *span, **_: _Progress(range(*span))
        return _Progress if name.startswith("tqdm") else self

    def __iter__(self) -> Iterator[Any]:
        # As many as the caller unpacks, for `fig, (a, b, c) = plt.subplots(1, 3)`.
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (count if dis.opname[operation] == "UNPACK_SEQUENCE" else 0))

    def _itself(self, *args: Any, **kwargs: Any) -> Any:
        return self

    def __exit__(self, *_: object) -> None:
        return None

    __call__ = __getitem__ = __setitem__ = __enter__ = __neg__ = _itself
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _itself


class _Pylab(Inert):
    """NumPy and pyplot in one."""

    __all__ = (*_PLOTTING, "np", "numpy", "plt", *sorted(set(np.__all__) - set(dir(builtins))))

    def __getattr__(self, name: str) -> Any:
        return np if name in ("np", "numpy") else getattr(np, name) if name in np.__all__ else Inert()


class _Progress(Inert):
    def __init__(self, iterable: Any = (), *_: Any, **__: Any) -> None:
        self.iterable = iterable

    def __iter__(self) -> Iterator[Any]:
        yield from self.iterable


class Unavailable(StandIn):
    """Importing it is harmless, since the rest of a notebook may use anything. Using it raises."""

    def __init__(self, name: str, importer: "Importer") -> None:
        self._name, self._importer = name, importer

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._importer.module(f"{self._name}.{name}".lstrip("."))

    def __instancecheck__(self, _: object) -> bool:
        return False

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise Refused(self._name, solver=within(self._name, self._importer.solvers))

    __call__ = __getitem__ = __iter__ = __float__ = __array__ = __mro_entries__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __pow__ = _refuse


class Importer:
    def __init__(self, packages: Collection[str], solvers: Collection[str], sibling: Callable[[str], Any]) -> None:
        """`sibling` gives the student's own module of a name, or None."""
        self.packages, self.solvers, self.sibling = packages, solvers, sibling

    def allows(self, name: str) -> bool:
        standard = name.partition(".")[0] in sys.stdlib_module_names
        return (standard or within(name, self.packages)) and not within(name, self.solvers)

    def module(self, name: str) -> Any:
        if name == "time":
            return _TIME
        if self.allows(name):
            builtins.__import__(name)
            return sys.modules[name]
        if (own := self.sibling(name)) is not None:
            return own
        if name == "pylab":
            return _Pylab()
        return Inert() if within(name, _FOR_SHOW) else Unavailable(name, self)

    def __call__(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        top = name.partition(".")[0]
        if not level and name != "time" and self.allows(name) and (fromlist or self.allows(top)):
            return builtins.__import__(name, None, None, fromlist)
        module = self.module(name)
        refused = isinstance(module, Unavailable) and not any(self.allows(f"{name}.{part}") for part in fromlist or ())
        if refused and _has_fallback(sys._getframe(1)):
            raise Refused(name, solver=within(name, self.solvers))
        return module if fromlist else self.module(top)


def _has_fallback(frame: FrameType) -> bool:
    """Whether the import stands in a `try` that catches its failure, so that the student's own fallback should run."""
    entries = getattr(dis.Bytecode(frame.f_code), "exception_entries", ())
    return any(entry.start <= frame.f_lasti < entry.end for entry in entries)
