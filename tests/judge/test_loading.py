"""What real notebooks hold beside the graded functions must cost nothing."""

import pytest
from judging import REFERENCE, by_name, lost

USES_HALF = "def cost(X, y, theta):\n    return HALF * np.mean((X @ theta - y) ** 2)"
HARMLESS = {
    "magics and training": "%matplotlib inline\ndata = np.loadtxt('gone.txt')\n"
    "theta, h = gradient_descent(data, data, data, 1, 10**9)\nplt.show()",
    "shell lines": "!pip install numpy\nfiles = !ls\npip install pandas",
    "a missing module beside numpy": "import utils, numpy as np\ngrader = utils.Grader()",
    "waiting for input": "token = input('Token?')\nwhile input() != 'q': pass",
    "help syntax": "np.dot?\n?np.sum\nnp.linalg.solve??",
    "prose in a code cell": "Now we'll compute the cost (see above",
    "non-ascii code": "θ = 'größe'  # 勾配\ndef mae(y, ŷ):\n    ϕ = np.abs(y - ŷ)\n    return ϕ.mean()",
    "colab": "from google.colab import drive\ndrive.mount('/content/drive')\n%cd /content/drive",
    "an endless scratch cell": "while True:\n    cost(1, 2, 3)",
    "exits": "import sys, os\nsys.exit()\nexit()\nos._exit(1)",
    "another language": "%%bash\ndef cost(): oops",
    "tracebacks switched off": "import sys\nsys.tracebacklimit = 0\nget_ipython().showtraceback = lambda *a: None",
    "a result under the function's name": "cost = cost(np.eye(2), np.ones(2), np.ones(2))\nfor mae in range(3): pass",
    "data under a built-in's name": "from math import fabs\n"
    "def mae(y, h): return sum(fabs(e) for e in y - h) / len(y)\n"
    "sum = 0\nfabs = [1]",
    "imports behind a missing one": "try:\n    import pandas as pd\n    import math\nexcept ImportError:\n    pass\n"
    "HALF = math.sqrt(0.25)\n" + USES_HALF,
    "a constant behind missing data": "if __name__ == '__main__':\n    open('no')\n    HALF = 0.5\n" + USES_HALF,
    "a stray indent": "import math\n import os\nHALF = math.sqrt(len(os.sep) / 4)\n  print(HALF)\n" + USES_HALF,
    "a magic after code": "HALF = 0.5; %matplotlib inline\n" + USES_HALF,
    "a stray bracket": USES_HALF + "\n)\nHALF = 0.5",
    "prose after a function": USES_HALF + "\nelse we would divide\nHALF = 0.5",
    "a function one space in": "def other():\n    return 1\n def half():\n     return 0.5\nHALF = half()\n" + USES_HALF,
    "a note above a function": "@ana please check this\ndef half(): return 0.5\nHALF = half()\n" + USES_HALF,
    "a default from missing data": "start = np.loadtxt('gone')\ndef predict(X, theta=start): return X @ theta",
    "a missing decorator": "from numba import njit\n@njit\ndef predict(X, theta): return X @ theta",
    "the handout's data": "HALF = 2.5 / len(np.loadtxt('housing.csv', delimiter=',', skiprows=1))\n" + USES_HALF,
    "a folder for logs": "import os\nos.makedirs('logs')\ndef predict(X, theta):\n    np.save('logs/X', X)\n"
    "    return X @ theta",
    "pylab": "%pylab inline\nfrom tqdm import tqdm_notebook as bar\ndef predict(X, theta):\n    plot(X)\n"
    "    plt.text(0, plt.ylim()[1] * 0.9)\n    return [dot(row, theta) for row in bar(X)]",
    "numpy's function by name": "from numpy import gradient",
    "a deleted function": "del rmse",
    "a library's function of the same name": "from sklearn.metrics import mean_absolute_error as mae",
    "a star import of the same name": "from numpy import *",
    "a failed import of a needed name": "import cupy as np",
    "an import with a fallback": "try:\n    import cupy as xp\nexcept ImportError:\n    import numpy as xp\n"
    "def predict(X, theta): return xp.dot(X, theta)",
    "annotations from a missing library": "import pandas as pd\ndef predict(X: pd.DataFrame, theta: Vec) -> Vec:\n"
    "    return X.values @ theta if isinstance(X, pd.DataFrame) else X @ theta",
    "plots and pauses in a function": "import matplotlib.pyplot as plt, time\nfrom tqdm import tqdm\n"
    "def predict(X, theta):\n    fig, (a, b) = plt.subplots(1, 2)\n    a.plot(X); plt.show(); input(); time.sleep(9)\n"
    "    return [row @ theta for row in tqdm(X)]",
    "a timed cell": "%%time\nHALF = 0.5\n" + USES_HALF,
    "a magic inside a function": "def predict(X, theta):\n    %time out = X @ theta\n    !ls\n    return out",
    "a remainder after a magic": "%matplotlib inline\nHALF = (2.5\n% 2)\n" + USES_HALF,
    "a string at the margin after a magic": '%ls\ndef predict(X, theta):\n    """\ndef not code\n"""\n'
    "    return X @ theta",
    "an indented cell": "  HALF = 0.5\n  " + USES_HALF.replace("\n", "\n  "),
    "a constant built in steps": "parts = []\nalias = parts\nfor _ in range(2):\n    alias.append(0.25)\n"
    "HALF = sum(parts)\n" + USES_HALF,
    "a constant set by a function": "def set_up():\n    global HALF\n    HALF = 0.5\nset_up()\n" + USES_HALF,
    "a constant set dynamically": "globals()['HA' + 'LF'] = 0.5\n" + USES_HALF,
    "a constant used before it is set": "HALF = ONE / 2\nONE = 1\n" + USES_HALF,
    "a needed statement that never ends": "HALF = 0.5\nwhile True:\n    HALF = 0.5\n" + USES_HALF,
    "a needed statement that exits": "import os\nHALF = 0.5\nHALF = os._exit(1)\n" + USES_HALF,
    "a written file": "%%writefile extra.py\ndef nothing(): pass",
    "a dataclass": "from dataclasses import dataclass\n@dataclass\nclass Options:\n    half: float = 0.5\n"
    "HALF = Options().half\n" + USES_HALF,
    "threads": "from concurrent.futures import ThreadPoolExecutor\nwith ThreadPoolExecutor(2) as pool:\n"
    "    HALF = pool.submit(float, '0.5').result()\n" + USES_HALF,
}


@pytest.mark.parametrize("cell", HARMLESS.values(), ids=HARMLESS)
def test_it_costs_nothing(grade, cell):
    assert not lost(grade(cell))


def test_a_needed_import_may_come_in_a_later_cell(grade):
    uses = "def rmse(y, y_hat): return math.sqrt(np.mean((y - y_hat) ** 2)) * 2 * special.expit(0)"
    assert not lost(grade(uses, "import math\nfrom scipy import special, stats"))


def test_the_last_definition_wins_and_the_report_says_so(grade):
    result = grade("def mae(y, y_hat): return y.sum()")
    assert set(lost(result)) == {"mae"}
    assert result.notes == ["`mae` is defined 2 times. The last one (cell 2, line 1) was graded."]


@pytest.mark.parametrize(
    "broken",
    ["np.sqrt(np.mean((y - y_hat) ** 2)", "np.sqrt 'x", "'''never closed", "1 +\n  print 'two'", "[(\n\treturn"],
)
def test_a_syntax_error_costs_only_its_function(grade_alone, broken):
    source = REFERENCE.replace("np.sqrt(np.mean((y - y_hat) ** 2))", broken)
    result = grade_alone(source)
    assert set(lost(result)) == {"rmse"}
    assert "syntax error" in by_name(result)["rmse"].hints[0]
    assert "cell 1, line" in result.notes[0]


def test_an_unfinished_function_costs_only_itself(grade_alone):
    result = grade_alone(REFERENCE.replace("return np.mean(np.abs(y - y_hat))", "errors ="))
    assert set(lost(result)) == {"mae"}


@pytest.mark.parametrize("setting", ["m = 97", "X = np.loadtxt('gone.txt')\nm = len(X)"])
def test_leaning_on_a_notebook_variable_is_named(grade, setting):
    cost = lost(grade(setting, "def cost(X, y, theta): return np.sum((X @ theta - y) ** 2) / (2 * m)"))["cost"]
    assert cost.causes == ["uses a notebook variable"]
    assert "`m`" in cost.hints[0]


@pytest.mark.parametrize(
    "importing",
    [
        "from helpers import HALF",
        "from lib.helpers import *",
        "import lib.helpers\nHALF = lib.helpers.HALF",
        "%run helpers.py",
    ],
)
def test_modules_that_were_handed_in_are_loaded_by_the_same_rules(grade, importing):
    helpers = "import numpy as np\nHALF = 0.5\nwhile True: print('training')\nthis is not Python"
    assert not lost(grade(importing, USES_HALF, modules={"lib.helpers": helpers}))


def test_a_constant_may_come_from_a_file_that_was_handed_in(grade):
    assert not lost(grade("HALF = np.loadtxt('data/half.txt')", USES_HALF, data={"data/half.txt": b"0.5"}))


def test_numpys_own_gradient_is_no_answer(grade_alone):
    assert by_name(grade_alone("from numpy import *"))["gradient"].status == "blank"


def test_a_misspelt_name_is_pointed_out(grade_alone):
    assert lost(grade_alone(REFERENCE.replace("def r_squared", "def R_square")))["r_squared"].causes == [
        "misspelt name"
    ]


@pytest.mark.parametrize("earlier", ["raise NotImplementedError", "return y.sum()"])
@pytest.mark.parametrize(
    "latest", ["def mae(y, y_hat)\n    return 1", "def mae(y, y_hat):\n    d = y - y_hat\nreturn d"]
)
def test_a_broken_latest_version_is_what_the_hint_names(grade, earlier, latest):
    assert lost(grade(f"def mae(y, y_hat): {earlier}", latest))["mae"].causes == ["could not be loaded"]


def test_a_notebook_variable_is_not_blamed_for_another_slip(grade):
    source = (
        "m = 5\ndef cost(X, y, theta):\n    global m\n    m = len(y)\n    return np.sum((X @ theta - y) ** 2) / (3 * m)"
    )
    assert lost(grade(source))["cost"].causes == ["factor of 2/3"]
