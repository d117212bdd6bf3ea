"""Makes a class of distinct, made-up notebooks from the real handout. The same number always gives the same student."""

import ast
import base64
import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

from answers import Answers

LONG_SHARE, EXTRA_CELLS = 0.15, 60
MISTAKES_AT_ONCE = (1, 1, 1, 2, 2, 3)
PLOTS, PLOT_BYTES = 20, 150_000
SCRATCH = (
    "sample = np.arange({n}) / {m}\nprint(sample.mean(), sample.std())",
    "table = np.ones(({n}, {m}))\ntable.shape",
    "# checking by hand\n({n} - {m}) ** 2 / 2",
    "total = 0\nfor i in range({n}):\n    total += i * {m}\ntotal",
    "def show_{n}(values):\n    print(np.round(values, {m}))",
)


@dataclass
class Student:
    path: Path
    functions: str
    """The source of its imports and graded functions alone."""
    wrong: list[str]


def cell(kind, source, outputs=()):
    made = {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True)}
    return made | {"execution_count": None, "outputs": list(outputs)} if kind == "code" else made


def saved_plot(chance):
    picture = base64.b64encode(b"\x89PNG\r\n\x1a\n" + chance.randbytes(PLOT_BYTES)).decode()
    return {"output_type": "display_data", "metadata": {}, "data": {"image/png": picture, "text/plain": "<Figure>"}}


class ClassMaker:
    """The lesson's own plots and self-checks are left out: we would skip them, and a peer would have to run them."""

    def __init__(self, handout: bytes, solutions: Path, exercises):
        self.handout, self.exercises = json.loads(handout), exercises
        self.answers = Answers(solutions, exercises)

    def write(self, folder: Path, size, *, plots=False):
        folder.mkdir(parents=True)
        students = [self.student(folder, number, plots) for number in range(size)]
        if len({student.functions for student in students}) < size:
            raise SystemExit("Two of the made-up students have the same code.")
        return students

    def student(self, folder, number, plots):
        chance = random.Random(number)
        chosen, wrong = self.choose(number, chance)
        cells, functions = [], []
        for given in self.handout["cells"]:
            source = "".join(given["source"])
            name = re.match(r"(?:def )?(\w*)", source)[1]
            if given["cell_type"] != "code":
                cells.append(cell("markdown", source))
            elif name in chosen and source.startswith("def "):
                functions.append(chosen[name].cell(ast.get_docstring(ast.parse(source).body[0], clean=False), chance))
                cells.append(cell("code", functions[-1]))
            elif name in self.answers.variables:
                cells.append(cell("code", ast.unparse(self.answers.variables[name])))
            elif "import selfcheck" in source:
                functions.append(source.replace("import selfcheck", "").strip())
                cells.append(cell("code", functions[-1]))
        first_code = next(place for place, each in enumerate(cells) if each["cell_type"] == "code")
        for _ in range(EXTRA_CELLS if chance.random() < LONG_SHARE else chance.randrange(6)):
            source = chance.choice(SCRATCH).format(n=chance.randint(2, 30), m=chance.randint(1, 9))
            printed = {"output_type": "stream", "name": "stdout", "text": f"{chance.random()}\n"}
            cells.insert(chance.randint(first_code + 1, len(cells)), cell("code", source, [printed]))
        if plots:
            drawing = "import matplotlib.pyplot as plt\n\nplt.plot(np.arange(10))\nplt.show()"
            cells += [cell("code", drawing, [saved_plot(chance)]) for _ in range(PLOTS)]
        cells = [each | {"id": f"cell-{place}"} for place, each in enumerate(cells)]
        path = folder / f"student{number:04}.ipynb"
        path.write_text(json.dumps(self.handout | {"cells": cells}, indent=1, ensure_ascii=False), encoding="utf-8")
        return Student(path, "\n\n".join(functions), wrong)

    def choose(self, number, chance):
        """Half write like the reference, and half like another right answer. Two in every five have mistakes."""
        answers = self.answers
        vectors, *others = answers.styles
        chosen = dict(others[number // 2 % len(others)] if number % 2 else vectors)
        for name in answers.independent:
            if chance.random() < 0.3:
                chosen[name] = chance.choice(answers.styles)[name]
        wrong = chance.sample(list(answers.mistakes), chance.choice(MISTAKES_AT_ONCE)) if number % 5 in (1, 4) else []
        return chosen | {name: chance.choice(answers.mistakes[name]) for name in wrong}, wrong
