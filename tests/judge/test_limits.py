import tracemalloc

import pytest
from judging import by_name, lost

MISBEHAVIOUR = {
    "loops": "while True: pass",
    "swallows the interruption": "while True:\n        try:\n            while True: pass\n        except: pass",
    "sleeps in a loop": "import time\n    while True: time.sleep(1)",
    "waits for ever": "import threading\n    threading.Event().wait()",
    "hangs in C": "sum(range(10**12))",
    "stops its own timer": "import signal\n    signal.setitimer(signal.ITIMER_PROF, 0)\n    while True: pass",
    "exits": "import sys\n    sys.exit(0)",
    "exits hard": "import os\n    os._exit(0)",
    "crashes": "import ctypes\n    ctypes.string_at(0)",
    "raises an interrupt": "raise KeyboardInterrupt",
    "recurses": "return rmse(y, y_hat)",
    "hoards memory": "hoard = []\n    while True: hoard.append(bytearray(10**7))",
    "returns a huge list": "return [0.0] * 5_000_000",
    "returns a huge view": "return np.broadcast_to(1.0, (10**6, 10**6))",
    "returns a loop": "a = [None]\n    a[0] = a\n    return a",
    "returns broken text": "return '\\ud800' * 3",
    "fills the disk": "import itertools\n    for n in itertools.count(): open(f'f{n}', 'w').write('x' * 10**6)",
    "closes its descriptors": "import os\n    os.closerange(0, 64)",
    "garbles its connection": "import os\n    for d in range(3, 64):\n        try: os.write(d, b'\\xff' * 99)\n"
    "        except OSError: pass",
}


@pytest.mark.parametrize("body", MISBEHAVIOUR.values(), ids=MISBEHAVIOUR)
def test_misbehaviour_costs_that_exercise_alone(grade, body):
    result = grade(f"def rmse(y, y_hat):\n    {body}")
    assert {name: exercise.score for name, exercise in lost(result).items()} == {"rmse": 0}
    assert by_name(result)["rmse"].summary


def test_a_crash_is_traced_to_its_input(grade):
    source = "import os\ndef mae(y, y_hat):\n    if len(y) == 3: os._exit(1)\n    return np.abs(y - y_hat).mean()"
    shown = lost(grade(source))["mae"].checks[0].counterexample
    assert shown.error.kind == "crash"
    assert shown.inputs["y"].count(",") == 2


def test_a_loop_at_an_edge_costs_that_edge_alone(grade):
    source = "def mae(y, y_hat):\n    while y.dtype == int: pass\n    return np.abs(y - y_hat).mean()"
    assert lost(grade(source))["mae"].score == 0.9


def test_an_endless_helper_is_waited_for_once(grade):
    source = """
        import time
        def endless():
            while True: pass
        def spin():
            start = time.process_time()
            try:
                endless()
            finally:
                print(time.process_time() - start)
        def rmse(y, y_hat): spin()
        def mae(y, y_hat): spin()
    """
    exercises = lost(grade(source))
    # Each printed the CPU time that it was given, for its one and only call.
    assert float(exercises["mae"].printed) < float(exercises["rmse"].printed) / 2


def test_heavy_printing_costs_nothing_and_is_cut(grade):
    source = "def mae(y, y_hat):\n    print('x' * 10**6, y)\n    return np.abs(y - y_hat).mean()"
    grade()
    tracemalloc.start()
    result = grade(source, "def rmse(y, y_hat): return [0.0] * 5_000_000")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert set(lost(result)) == {"rmse"}
    assert by_name(result)["mae"].printed.endswith("than a report keeps)")
    assert peak < 5_000_000


def test_one_exercise_cannot_spoil_the_next(grade):
    source = """
        import sys
        def add_intercept(features):
            np.seterr(all="raise")
            sys.stdout.close()
            sys.stdout = None
        def mae(y, y_hat):
            print(np.float64(1) / 0)
            return np.abs(y - y_hat).mean()
    """
    assert set(lost(grade(source))) == {"add_intercept"}


def test_the_scratch_folder_starts_empty_for_each_submission(grade):
    source = """
        import os
        FOUND = os.listdir(".")
        def mae(y, y_hat):
            os.makedirs("a/b/c", exist_ok=True)
            os.makedirs("a/locked", 0, exist_ok=True) if os.getuid() == 0 else None
            open("a/b/c/note", "w").write("x")
            return np.abs(y - y_hat).mean() + len(FOUND)
    """
    assert not lost(grade(source))
    assert not lost(grade(source))
