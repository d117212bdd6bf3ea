"""Which libraries the clean parent loads for a submission, so that its worker need not.

The parent is not confined, so whatever a student imports, it loads only what is listed here or required.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache

from ..sandbox.policy import locate

_PYPLOT = "matplotlib.pyplot"
# Loading these changes nothing for code that does not import them, so one parent serves the whole class.
_SHARED = {
    "numpy": "",
    "pandas": "",
    "matplotlib": "pyplot",
    "scipy": "cluster fft integrate interpolate io linalg ndimage optimize signal sparse spatial special stats",
    "sklearn": "cluster compose datasets decomposition discriminant_analysis dummy ensemble feature_extraction "
    "feature_selection impute linear_model manifold metrics mixture model_selection naive_bayes neighbors "
    "neural_network pipeline preprocessing svm tree",
}
# These may register colour maps, set options and the like, so only submissions that import them share their parent.
_APART = ("datascience", "networkx", "seaborn", "statsmodels.api", "sympy", "torch")
_IMPORT = re.compile(r"\b(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]{0,2000}\)|[\w., \t]+)")
_PLOTS = re.compile(r"%matplotlib|%pylab|\.(?:plot|hist|boxplot)\b")


@dataclass(frozen=True)
class Libraries:
    parent: tuple[str, ...]
    """Equal for submissions that may share a parent."""
    modules: list[str]


def libraries_for(own: Iterable[str], tests: Iterable[str], required: Collection[str]) -> Libraries:
    """`own` is the code that runs whatever happens: the cells, and the Python files beside them."""
    code = "\n".join(own)
    names = _imported(code)
    apart = sorted(name for name in {*_APART, *required} - _SHARED.keys() if name in names and _is_installed(name))
    # After a bare `import matplotlib`, `matplotlib.pyplot` is an error, which a parent with pyplot in it would hide.
    bare = "matplotlib" in names and _PYPLOT not in names
    names |= _imported("\n".join(tests)) | ({"matplotlib", _PYPLOT} if _PLOTS.search(code) else set())
    shared = [name for top, parts in _SHARED.items() for name in (top, *(f"{top}.{part}" for part in parts.split()))]
    modules = [name for name in shared if name in names and _is_installed(name) and not (bare and name == _PYPLOT)]
    return Libraries((*apart, *(["matplotlib"] if bare else [])), modules + apart)


def _imported(code: str) -> set[str]:
    """Each module with the packages above it. Read as text, since a cell need not be valid Python."""
    names: set[str] = set()
    for package, items in _IMPORT.findall(code):
        for item in filter(None, map(str.split, items.strip("()").split(","))):
            parts = f"{package}.{item[0]}".lstrip(".").split(".")[:3]
            names.update(".".join(parts[:end]) for end in range(1, len(parts) + 1))
    return names


@cache
def _is_installed(module: str) -> bool:
    return locate(module) is not None
