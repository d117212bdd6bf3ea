"""Uses each library once in the clean parent, so that what it loads on first use is not loaded by every worker."""

import gc
import importlib
import importlib.util
import io
import mimetypes
import sys
from collections.abc import Callable
from typing import Any

# A kernel has these loaded, so `import urllib` is enough there for `urllib.request`.
_IN_EVERY_KERNEL = """concurrent.futures html.parser http.client importlib.metadata importlib.resources logging.handlers
    numpy.ma numpy.random urllib.request xml.etree.ElementTree"""


def load_what_a_kernel_has() -> None:
    for name in _IN_EVERY_KERNEL.split():
        importlib.import_module(name)


def avoid_unreadable_files() -> None:
    """Two libraries, under spreadsheets and under scikit-learn, fail on a system file that a worker can only see."""
    mimetypes.knownfiles.clear()
    if importlib.util.find_spec("threadpoolctl"):
        vars(importlib.import_module("threadpoolctl"))["_HAS_PROCFS"] = False


def _pandas(pandas: Any) -> None:
    table = pandas.read_csv(io.StringIO("a,b\nx,1\ny,2.5\n"))
    repr(table.merge(table.groupby("a")["b"].mean().reset_index(), on="a").describe())


def _pyplot(pyplot: Any) -> None:
    # A worker cannot read the system's fonts, so it must not choose one.
    fonts, own = sys.modules["matplotlib.font_manager"].fontManager, sys.modules["matplotlib"].get_data_path()
    fonts.ttflist = [font for font in fonts.ttflist if font.fname.startswith(own)]
    figure, axes = pyplot.subplots()
    axes.plot([0, 1], label="a")
    axes.legend()
    figure.tight_layout()
    pyplot.show()
    pyplot.close("all")
    # An open font file would be closed under the worker.
    sys.modules["matplotlib.font_manager"]._get_font.cache_clear()


def _sklearn(_: Any) -> None:
    # It finds the thread pools by looking through the process's libraries, which is slow.
    parallel = importlib.import_module("sklearn.utils.parallel")
    getattr(parallel, "_get_threadpool_controller", lambda: None)()


_waiting: dict[str, Callable[[Any], None]] = {"pandas": _pandas, "matplotlib.pyplot": _pyplot, "sklearn": _sklearn}


def warm_new_libraries() -> None:
    for name in [name for name in _waiting if name in sys.modules]:
        _waiting.pop(name)(sys.modules[name])
        gc.freeze()
