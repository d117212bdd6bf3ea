"""Answers to each exercise, as a student's cell: the course's reference, other right answers and known mistakes."""

import ast
import copy
import random
from dataclasses import dataclass
from pathlib import Path

RESULT_NAMES = ("result", "out", "answer", "value", "res", "output", "ans", "final")
NAME_FORMS = ("{}", "{}", "my_{}", "{}_val", "the_{}", "{}1", "cur_{}", "{}_tmp")


def names_in(node):
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def renamed(node, names):
    node = copy.deepcopy(node)
    for each in ast.walk(node):
        for field in {ast.Name: ["id"], ast.FunctionDef: ["name"], ast.arg: ["arg"]}.get(type(each), []):
            setattr(each, field, names.get(getattr(each, field), getattr(each, field)))
    return node


@dataclass
class Answer:
    function: ast.FunctionDef
    support: list[ast.stmt]
    """The imports, constants and helpers that it needs."""

    @property
    def mentions(self):
        return set().union(*map(names_in, [self.function, *self.support]))

    def cell(self, docstring, chance: random.Random):
        """In one student's own words, under the handout's docstring."""
        function = copy.deepcopy(self.function)
        body = function.body[bool(ast.get_docstring(function)) :]
        if isinstance(body[-1], ast.Return) and chance.random() < 0.6:
            name = chance.choice([name for name in RESULT_NAMES if name not in self.mentions])
            body[-1:] = ast.parse(f"{name} = {ast.unparse(body[-1].value)}\nreturn {name}").body
        function.body = [ast.Expr(ast.Constant(docstring)), *body]
        nodes = list(ast.walk(function))
        own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        own -= {"_", *(node.arg for node in nodes if isinstance(node, ast.arg))}
        names = {name: chance.choice(NAME_FORMS).format(name) for name in sorted(own)}
        function = renamed(function, {old: new for old, new in names.items() if new not in self.mentions})
        return "\n\n".join(map(ast.unparse, [*self.support, function]))


class Module:
    def __init__(self, path: Path, exercises, reference=None):
        self.label, self.exercises = path.stem, exercises
        self.body = ast.parse(path.read_bytes()).body
        self.defined = dict(reference.defined) if reference else {}
        for node in self.body:
            if isinstance(node, ast.FunctionDef):
                self.defined[node.name] = node
            elif isinstance(node, ast.Assign):
                self.defined |= dict.fromkeys(names_in(node.targets[0]), node)
            elif isinstance(node, ast.Import | ast.ImportFrom) and getattr(node, "module", "") != "reference":
                self.defined |= dict.fromkeys((alias.asname or alias.name for alias in node.names), node)

    def answer(self, name, exercise):
        function = copy.deepcopy(self.defined[name])
        function.name = exercise
        needed = {}

        def gather(node):
            if isinstance(node, ast.FunctionDef):
                node.decorator_list = []
            for name in sorted(names_in(node) & self.defined.keys() - {"np", *self.exercises}):
                if name not in visited:
                    visited.add(name)
                    helper = copy.deepcopy(self.defined[name])
                    gather(helper)
                    needed[name] = helper

        visited = set()
        gather(function)
        # Two files' helpers may share a name, and meet in one notebook.
        imports = ast.Import | ast.ImportFrom
        names = {name: f"{name}_{self.label}" for name, node in needed.items() if not isinstance(node, imports)}
        return Answer(renamed(function, names), [renamed(node, names) for node in needed.values()])


class Answers:
    def __init__(self, folder: Path, exercises):
        reference = Module(folder / "reference.py", exercises)
        modules = [reference, *(Module(path, exercises, reference) for path in sorted(folder.glob("right/*.py")))]
        self.styles = [{name: module.answer(name, name) for name in exercises} for module in modules]
        self.variables = {name: node for name, node in reference.defined.items() if isinstance(node, ast.Assign)}
        entangled = set()
        for style in self.styles:
            for name, answer in style.items():
                if called := answer.mentions.intersection(exercises):
                    entangled |= {name, *called}
        # Styles differ in what they pass each other, so only these can be mixed freely.
        self.independent = [name for name in exercises if name not in entangled]
        self.mistakes = {}
        wrong = Module(folder / "mistakes.py", exercises, reference)
        for node in wrong.body:
            if isinstance(node, ast.FunctionDef) and node.decorator_list:
                exercise = node.decorator_list[0].args[0].value
                answer = wrong.answer(node.name, exercise)
                # One that is written in terms of the right answer cannot stand in its place.
                if answer.mentions.isdisjoint(exercises[exercises.index(exercise) :]):
                    self.mistakes.setdefault(exercise, []).append(answer)
