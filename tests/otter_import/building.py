"""Builds Otter assignments and made-up submissions, and grades them with Otter and with the real command."""

import csv
import json
import random
import subprocess
import sys
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import dedent

import nbformat
import yaml
from nbformat.v4 import new_code_cell, new_notebook, new_output, new_raw_cell

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
WITH_OTTER = Path(__file__).with_name("with_otter.py")


@dataclass
class Question:
    name: str
    right: str
    wrong: list[str]
    tests: list[str | tuple[str, str]]
    """Each test cell's source, with its saved output if it has one."""
    config: dict = field(default_factory=dict)


@dataclass
class Sample:
    name: str
    config: dict
    opening: str
    questions: list[Question]
    habits: list[str]
    """Cells that students add."""
    files: dict[str, str] = field(default_factory=dict)


def assign(sample, folder, python=sys.executable):
    """Runs the real `otter assign`, and gives the autograder.zip and the students' notebook."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in sample.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text))
    tops = sorted({name.partition("/")[0] for name in sample.files})
    config = {"name": sample.name, "generate": True, "files": tops, "export_cell": {"pdf": False}} | sample.config
    cells = [new_raw_cell("# ASSIGNMENT CONFIG\n" + yaml.safe_dump(config)), new_code_cell(_code(sample.opening))]
    for question in sample.questions:
        solution = f"# Answer {question.name}\n# BEGIN SOLUTION\n{_code(question.right)}\n# END SOLUTION"
        cells += [
            new_raw_cell("# BEGIN QUESTION\n" + yaml.safe_dump({"name": question.name} | question.config)),
            *_block("SOLUTION", [new_code_cell(solution)]),
            *_block("TESTS", map(_test_cell, question.tests)),
            new_raw_cell("# END QUESTION"),
        ]
    notebook = f"{sample.name}.ipynb"
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), folder / notebook)
    command = [python, "-m", "otter", "assign", "--no-run-tests", notebook, "dist"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return next((folder / "dist/autograder").glob("*.zip")), folder / "dist/student" / notebook


def write_class(sample, handout, folder, size):
    """The first made-up student is right, the second hands in the handout, and the rest vary."""
    chance, paths = random.Random(sample.name), []
    folder.mkdir(parents=True)
    for number in range(size):
        notebook = nbformat.read(handout, 4)
        for question in sample.questions if number != 1 else ():
            place = next(i for i, cell in enumerate(notebook.cells) if f"# Answer {question.name}\n" in cell.source)
            is_right = number == 0 or chance.random() < 0.6
            notebook.cells[place].source = _code(question.right if is_right else chance.choice(question.wrong))
            if number and chance.random() < 0.5:
                notebook.cells.insert(place + chance.randint(0, 2), new_code_cell(_code(chance.choice(sample.habits))))
        student = f"madeup{number:02}"
        # A renamed notebook is graded differently from one that keeps its name, so there are both.
        if number % 3 == 2:
            paths.append(folder / f"{student}.ipynb")
            nbformat.write(notebook, paths[-1])
        else:
            paths.append(write_zip(folder / f"{student}.zip", {handout.name: nbformat.writes(notebook)}))
    return paths


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def write_package(path, tests, config=None, files=None, pip=()):
    """An autograder.zip by hand, where `otter assign` would be slow or would not allow the case."""
    contents = {f"tests/{name}.py": dedent(source) for name, source in tests.items()}
    contents |= {f"files/{name}": content for name, content in (files or {}).items()}
    environment = {"dependencies": ["python=3.13", "pip", {"pip": ["otter-grader[grading]==7.0.0", *pip]}]}
    settings = {"otter_config.json": json.dumps(config or {}), "environment.yml": yaml.safe_dump(environment)}
    return write_zip(path, contents | settings)


def ok_test(name, *cases, **keys):
    cases = [{"code": case, "hidden": False} if isinstance(case, str) else case for case in cases]
    return f"OK_FORMAT = True\ntest = { ({'name': name, 'suites': [{'type': 'doctest', 'cases': cases}]} | keys)!r}"


def write_notebook(path, *cells, **metadata):
    """A cell is its source, or its source and its metadata."""
    pairs = [(cell, {}) if isinstance(cell, str) else cell for cell in cells]
    made = [new_code_cell(_code(source), metadata=own) for source, own in pairs]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=made, metadata={"kernelspec": KERNEL} | metadata), path)
    return path


def with_otter(package, submissions, python=sys.executable):
    """Each student's scores by question, and the seconds that Otter's Python API took: clock, then processor."""
    command = [python, WITH_OTTER, package, *submissions]
    done = subprocess.run(command, cwd=package.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def final_grades(out, name):
    """Each student's scores by question."""
    with (out / name / "final_grades.csv").open(newline="", encoding="utf-8") as file:
        header, _, *rows = csv.reader(file)
    return {Path(row[0]).stem: dict(zip(header[1:-3], map(float, row[1:-3]), strict=True)) for row in rows}


def _code(text):
    return dedent(text).strip("\n")


def _block(kind, cells):
    return [new_raw_cell(f"# BEGIN {kind}"), *cells, new_raw_cell(f"# END {kind}")]


def _test_cell(test):
    source, output = (test, "") if isinstance(test, str) else test
    outputs = [new_output("execute_result", {"text/plain": _code(output)}, execution_count=1)] if output else []
    return new_code_cell(_code(source), outputs=outputs)
