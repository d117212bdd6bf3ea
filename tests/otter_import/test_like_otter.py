"""The same files go to the real Otter and to the real command."""

import pytest
from otter_import.building import assign, final_grades, ok_test, with_otter, write_class, write_notebook, write_package
from otter_import.samples import CHANCE
from term.real_course import autograder

PASSES, FAILS = 1, 0
# Each is some cells, a doctest, and what Otter makes of it.
FACTS = {
    "last_output": (["6 * 7", "n = _"], ">>> n\n42", PASSES),
    "error_ends_only_its_cell": (["a = 1\n1 / 0\na = 2", "b = a"], ">>> b\n1", PASSES),
    "syntax_error_skips_its_cell": (["c = 1\ndef ("], ">>> c\n1", FAILS),
    "checked_where_called": (["d = 1", "grader.check('checked_where_called')", "d = 2"], ">>> d\n1", PASSES),
    "last_check_wins": (
        ["e = 1", "grader.check('last_check_wins')", "e = 2\ngrader.check('last_check_wins')", "e = 1"],
        ">>> e\n1",
        FAILS,
    ),
    "checked_by_metadata": ([("f = 1", {"otter": {"tests": ["checked_by_metadata"]}}), "f = 2"], ">>> f\n1", PASSES),
    "check_all_does_nothing": (["g = 1\ngrader.check_all()\ngrader.export()\ng = 2"], ">>> g\n2", PASSES),
    "ignored_cells": (
        [
            "h = 1",
            ("h = 2", {"tags": ["otter_ignore"]}),
            ("h = 3", {"otter": {"ignore": True}}),
            ("h = 4", {"tags": ["skip-execution"]}),
        ],
        ">>> h\n1",
        PASSES,
    ),
    "passing_check_draws_a_number": (
        ["import random\nrandom.seed(3)", "grader.check('error_ends_only_its_cell')", "drawn = random.random()"],
        ">>> drawn == random.Random(3).random()\nTrue",
        FAILS,
    ),
    "magics": (
        ["%%time\ni = 1", "%%writefile made.py\nj = 2", "import made\n%env K=3\n%autosave 60\n!true\n%ls\nk = 4"],
        ">>> import os\n>>> i, made.j, os.environ['K'], k\n(1, 2, '3', 4)",
        PASSES,
    ),
    "more_magics": (
        ["%load_ext autoreload\n%autoreload 2\n%run made.py\n%config InlineBackend.figure_format = 'retina'\nj2 = j"],
        ">>> j2\n2",
        PASSES,
    ),
    "unknown_magic": (["%nothing\nm = 1"], ">>> m\n1", FAILS),
    "captured": (["%%capture caught\nprint('said')"], ">>> caught.stdout\n'said\\n'", PASSES),
    "display_prints_nothing": (["def show():\n    display('x')"], ">>> show()", PASSES),
    "input_is_refused": (["try:\n    input()\nexcept NotImplementedError:\n    o = 1"], ">>> o\n1", PASSES),
    "exit_is_an_error": (["p = 1\nsys.exit(3)\np = 2"], ">>> p\n1", PASSES),
    "arguments": (["import argparse\nargparse.ArgumentParser().parse_args()\nq = 1"], ">>> q\n1", FAILS),
    "awaits": (["import asyncio\nr = await asyncio.sleep(0.01, 5)"], ">>> r\n5", PASSES),
    "source_and_pickle": (
        ["import inspect, pickle\nclass Own: pass\ndef own(): return __name__"],
        ">>> own(), 'def' in inspect.getsource(own), type(pickle.loads(pickle.dumps(Own()))) is Own\n"
        "('__main__', True, True)",
        PASSES,
    ),
    "recursion": (["def down(n): return n and down(n - 1)"], ">>> down(1500)\n0", FAILS),
    "sleeps": (["import time\nt = time.time()\ntime.sleep(0.05)\nt = time.time() - t"], ">>> t >= 0.05\nTrue", PASSES),
    "copies_files": (["import shutil\nshutil.copy2('data/a.txt', 'b.txt')\nu = open('b.txt').read()"], ">>> u\n'A'", 1),
    "databases": (
        ["import sqlite3\nwith sqlite3.connect('a.db') as db:\n    db.execute('create table t as select 7')"],
        ">>> db.execute('select * from t').fetchall()\n[(7,)]",
        PASSES,
    ),
    "touches_files": (["from pathlib import Path\nPath('c').touch()"], ">>> Path('c').exists()\nTrue", PASSES),
    "system_files": (
        ["import mimetypes, threadpoolctl\nmimetypes.init()\npools = threadpoolctl.threadpool_info()"],
        ">>> type(pools)\n<class 'list'>",
        PASSES,
    ),
    "threads": (
        ["import concurrent\nv = list(concurrent.futures.ThreadPoolExecutor(2).map(abs, [-1, -2]))"],
        ">>> v\n[1, 2]",
        PASSES,
    ),
    "wide_tables": (
        ["import pandas as pd\nwide = pd.DataFrame([range(1000, 1016)])"],
        ">>> '...' in repr(wide), len(repr(wide).splitlines()), pd.options.display.max_columns\n(False, 5, 20)",
        PASSES,
    ),
    "figures_close_with_their_cell": (
        ["import matplotlib.pyplot as plt\nplt.plot([1, 2])\nw = plt.get_fignums()", "w += plt.get_fignums()"],
        ">>> w\n[1]",
        PASSES,
    ),
    "figures_are_drawn": (
        ["dots = plt.scatter([1, 2], [1, 2], c=[0, 1])"],
        ">>> len(dots.get_facecolors())\n2",
        PASSES,
    ),
    "figures_are_saved": (
        ["plt.title('$x^2$', family='Arial')\nplt.tight_layout()\nplt.savefig('x.png')\nsaved = 1"],
        ">>> saved\n1",
        PASSES,
    ),
    "other_backend": (["plt.switch_backend('agg')\nplt.plot([1])\nplt.show()"], ">>> plt.get_fignums()\n[1]", PASSES),
    "parallel_models": (
        [
            "from sklearn.model_selection import cross_val_score\nfrom sklearn.neighbors import KNeighborsClassifier\n"
            "folds = cross_val_score(KNeighborsClassifier(1, n_jobs=-1), [[0], [1], [8], [9]], [0, 0, 1, 1], cv=2)"
        ],
        ">>> folds.tolist()\n[1.0, 1.0]",
        PASSES,
    ),
}
POINT_RULES = {
    "listed": ok_test("listed", ">>> 1\n1", ">>> 1\n2", points=[0.25, 4]),
    "remainder": ok_test("remainder", {"code": ">>> 1\n2", "points": 1}, ">>> 1\n1", ">>> 1\n1", ">>> 2", points=3),
    "unpaid": ok_test("unpaid", {"code": ">>> 1\n1", "points": 2}, ">>> 1\n2"),
    "whole": ok_test("whole", ">>> 1\n1", ">>> 1\n2", points=2, all_or_nothing=True),
    "file_name": ok_test("another name", ">>> 1\n1"),
    "raising": """
        from otter.test_files import test_case
        OK_FORMAT = False
        name, points = "raising", 6
        @test_case(points=1)
        def by_name(a, absent):
            assert (a, absent) == (1, None)
        @test_case(hidden=True)
        def by_environment(env):
            assert env["a"] == 1
        @test_case()
        def failing(a):
            assert a == 2
        """,
}


def test_a_notebook_behaves_as_in_otters_kernel(tmp_path):
    pytest.importorskip("sklearn")
    pytest.importorskip("matplotlib")
    tests = {name: ok_test(name, doctest) for name, (_, doctest, _) in FACTS.items()} | POINT_RULES
    package = write_package(tmp_path / "facts.zip", tests, files={"data/a.txt": "A"})
    cells = [cell for own, _, _ in FACTS.values() for cell in own]
    notebook = write_notebook(tmp_path / "ana.ipynb", "import otter\ngrader = otter.Notebook('ana.ipynb')", *cells)
    expected, _ = with_otter(package, [notebook])
    autograder(tmp_path, "grade", package, notebook)
    assert final_grades(tmp_path / "results", "facts") == expected
    assert {name: expected["ana"][name] for name in FACTS} == {name: fact[2] for name, fact in FACTS.items()}


def test_an_assignment_from_otter_assign_scores_as_in_otter(tmp_path):
    package, handout = assign(CHANCE, tmp_path)
    right, _, renamed = write_class(CHANCE, handout, tmp_path / "class", 3)
    expected, _ = with_otter(package, [right, renamed])
    autograder(tmp_path, "grade", package, "class")
    blank = {"madeup01": {"q1": 0, "q2": 0, "q3": 0}}
    assert final_grades(tmp_path / "results", "chance") == expected | blank
    assert expected["madeup00"] == {"q1": 1, "q2": 2, "q3": 1}
