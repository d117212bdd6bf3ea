"""Running only what is needed must give the answers of a full run."""

import contextlib
import random

import pytest

from autograder.model.limits import Limits
from autograder.wire.requests import Load
from autograder.worker.session import Session

STATEMENTS = [
    "{n} = {k}",
    "{n} = {n2} + {k}",
    "{n} += {k}",
    "{n}, {n2} = {n2}, {k}",
    "{l} = [{k}, {n}]",
    "{l} = {l2}",
    "{l}.append({k})",
    "{l}[0] = {n}",
    "{l} += [{k}]",
    "{l} = [{n} * 2 for {n} in {l2}]",
    "{n} = sum({l})",
    "{n} = [({n2} := item) for item in {l}][0]",
    "box = {{'inner': {l}}}",
    "box['inner'].append({k})",
    "for {n} in range({k}):\n    {l}.append({n})",
    "if {n} > 4:\n    {n2} = {k}",
    "try:\n    {n} = 1 // 0\nexcept ZeroDivisionError:\n    {n2} = {k}",
    "def {f}():\n    return {n} + len({l})",
    "def {f}({n}={n2}):\n    return {n}",
    "def {f}():\n    global {n}\n    {n} = {k}\n    return 0",
    "def {f}():\n    {l}.append({k})\n    return 1",
    "def {f}(kept={l}):\n    kept.append({k})\n    return len(kept)",
    "def {f}():\n    return sum({n} for {n} in range(3)) + {n}",
    "{f} = {f2}",
    "{f} = lambda: {n}",
    "{f}()",
    "{n} = {f}()",
    "def grow(items):\n    items.append({k})",
    "grow({l})",
    "class Settings:\n    value = {n}\n    def bump(self):\n        Settings.value += {k}",
    "Settings.value = {k}",
    "settings = Settings()",
    "settings.bump()",
    "print({n}, {l})",
]
ANSWERS = ["{n}", "list({l})", "{f}()", "Settings.value", "({n}, {f}(), list({l}))"]
START = "a = b = c = 1\nxs, ys = [1], [2]\ndef f(): return 1\ndef g(): return 2\nclass Settings:\n    value = 0"


def filled(template, chance):
    names = {
        key: chance.choice(pool)
        for pool, keys in (("abc", "n n2"), (["xs", "ys"], "l l2"), ("fg", "f f2"))
        for key in keys.split()
    }
    return template.format(k=chance.randint(2, 9), **names)


def answer_of(namespace):
    try:
        return namespace["graded"]()
    except Exception as error:
        return type(error)


@pytest.mark.parametrize("block", range(4))
def test_the_short_way_agrees_with_a_full_run(block):
    for seed in range(500 * block, 500 * (block + 1)):
        chance = random.Random(seed)
        cells = [START, *(filled(chance.choice(STATEMENTS), chance) for _ in range(chance.randint(3, 25)))]
        cells.insert(
            chance.randint(1, len(cells)), f"def graded():\n    return {filled(chance.choice(ANSWERS), chance)}"
        )
        full, undefined = {}, False
        for cell in cells:
            with contextlib.suppress(AttributeError), contextlib.redirect_stdout(None):
                try:
                    exec(cell, full)
                except NameError:
                    undefined = True
        # The loader tries such cells again later, on purpose.
        if not undefined:
            assert answer_of(load(cells)) == answer_of(full), "\n".join(cells)


def load(cells):
    session = Session()
    session.handle(
        Load([(f"cell {n}", cell) for n, cell in enumerate(cells)], {}, {}, ["graded"], [], ["numpy"], [], Limits(), [])
    )
    return session.namespace


def test_what_is_not_needed_is_not_run():
    namespace = load(
        ["import numpy as np\nK = 2\ndef graded(): return np.sqrt(K)", "data = np.ones(K)\nout = graded()"]
    )
    assert "K" in namespace
    assert not {"data", "out"} & namespace.keys()


def test_damaged_source_never_stops_the_loader():
    sound = (
        "import math\nK = [1]\ndef other(x):\n    '''Doc.'''\n    return (x +\n        1)\n%ls\nclass A:\n    pass\n"
    )
    for seed in range(600):
        chance = random.Random(seed)
        damaged = list(sound)
        for _ in range(chance.randint(1, 6)):
            damaged[chance.randrange(len(damaged))] = chance.choice(
                ["", "\n", "\0", "\ud800", "\f", "\r", *"(['\"\\%?!@:\t"]
            )
        assert load(["".join(damaged), "def graded(): return 7"])["graded"]() == 7
