"""Files that come from no learning system: a class, where each name is a student, or one student's own work."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..model.limits import Limits
from .archives import unpack
from .entries import Collection, Entry
from .errors import LimitError, UnreadableError
from .outline import outline
from .paths import base_name, shown, suffix
from .reading import CODE_SUFFIXES, read_code
from .stored import StoredFile, by_top_name, inside

_OTTER_EXPORT = re.compile(r"(.+)_\d{4}_\d\d_\d\dT\d\d_\d\d_\d\d_\d{6}")
_ENDINGS = re.compile(
    r"(?:\.(?:py|ipynb|tar))*"
    r"\.(?:py|pyw|ipynb|zip|txt|json|pdf|html?|docx?|odt|rtf|pages|md|png|jpe?g|tar|gz|tgz|bz2|xz|rar|7z|r|m)$",
    re.IGNORECASE,
)
_NEVER_WORK = (".csv", ".tsv", ".xls", ".xlsx", ".yaml", ".yml", ".toml", ".db", ".sqlite", ".log", ".npy", ".npz")
_CLASS_NAMES = {"class", "submissions", "students", "section", "cohort", "submitted"}
_GENERIC_NAMES = (
    "actual answer answers assignment attempt backup blank checkpoint code common conftest copy data datasets doc docs "
    "done draft empty ex exercise exercises figures final finished first fixed functions handout helper helpers "
    "homework hw images index init lab last latest lib license main makefile mine model models my new notebook "
    "notebooks notes of old original output part plots problem project ps pset readme real report requirements results "
    "roster scratch script second selfcheck skeleton solution solutions src starter submit template test tests tools "
    "try untitled util utils v version wip work writeup"
)
_SAMPLED_FILES = 12
_SAMPLED_NAMES = 48
# No student hands in this many versions, whatever they are called.
_SURELY_A_CLASS = 6


def words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", name.lower())


def owner(name: str) -> str:
    """ana.py, ana.ipynb, ana.tar.gz and ana/ all give `ana`, and ana.lopez.py gives `ana.lopez`."""
    return name[:-1] if name.endswith("/") else _ENDINGS.sub("", name) or name


@dataclass(frozen=True)
class Task:
    """What is being collected."""

    assignment: str
    wanted: frozenset[str]
    limits: Limits

    @cached_property
    def _vocabulary(self) -> set[str]:
        own = words(self.assignment)
        return {*_GENERIC_NAMES.split(), *own, "".join(own)}

    def person(self, name: str) -> str:
        """What is left of a name without the words for a piece of work: `ana` of `ana_hw1_final (2)`."""
        if name in self.wanted or name.lower() == "submission":
            return ""
        kept, numbered = [], False
        for word in words(re.sub(r"\(\d\)$", "", name)):
            # The 1 of hw1 is the work's, and the 1 of student1 the person's.
            numbered = word in self._vocabulary or (numbered and word.isdigit() and len(word) < 3)
            if not numbered:
                kept.append(word)
        return " ".join(kept) if kept or numbered else name

    def is_generic(self, name: str) -> bool:
        return not self.person(name)

    def defined_in(self, files: Iterable[StoredFile]) -> set[str]:
        """The graded names that the files define, blank or not."""
        sample = [file for file in files if _may_hold_code(file)][:_SAMPLED_FILES]
        attempt = Entry("", sample, limits=self.limits).load()
        try:
            unpacked = unpack(attempt.files, self.limits).files
        except LimitError:
            return set()
        names: set[str] = set()
        for path, data in unpacked.items():
            try:
                code = read_code(path, data)
            except UnreadableError:
                continue
            if code and code.size <= self.limits.code_kb * 1024:
                found = (binding for cell in code.cells for binding in outline(cell.source, self.wanted))
                names.update(binding.name for binding in found if not binding.module)
        return names


def is_class(files: list[StoredFile], name: str, task: Task, *, by_default: bool) -> bool:
    """Two people's names over answers to the same exercise make a class. A work's name over answers makes a student."""
    groups = {who: group for who, group in _by_owner(files).items() if any(map(_may_hold_code, group))}
    named_as_class = not _CLASS_NAMES.isdisjoint(words(name)) or name.lower() == "late"
    by_default = by_default or named_as_class
    generic = [who for who in groups if task.person(who) in ("", task.person(name))]
    people: dict[str, list[StoredFile]] = {}
    for who in sorted(groups.keys() - generic):
        people.setdefault(task.person(who), []).extend(groups[who])
    # A handout with two more versions in it is still one student's.
    is_handout = "selfcheck" in groups
    seen: Counter[str] = Counter()
    for group in list(people.values())[:_SAMPLED_NAMES]:
        seen.update(task.defined_in(group))
        if max(seen.values(), default=0) >= 2 + is_handout:
            return True
    answers = [task.defined_in(groups[who]) for who in generic[:_SAMPLED_NAMES]]
    # The skeleton or the solution, left lying in a class folder.
    if by_default and not is_handout and any(names & seen.keys() for names in answers):
        return True
    seen.update(name for names in answers for name in names)
    if max(seen.values(), default=0) >= (2 if named_as_class and not is_handout else _SURELY_A_CLASS):
        return True
    return by_default and not (any(answers) or "main" in groups or (generic and not people))


def as_class(files: list[StoredFile], task: Task, *, named: bool = False) -> Collection:
    """One entry for each name. Files that were `named` on the command line are never passed over."""
    collection = Collection()
    groups = _by_owner(files)
    exports = {who: found[1] for who in groups if (found := _OTTER_EXPORT.fullmatch(who))}
    uses = Counter([*exports.values(), *groups])
    for who, group in groups.items():
        if not named and _is_not_work(who, group, task):
            collection.notices += [f"{shown(top)} was ignored: it is not a submission." for top in by_top_name(group)]
            continue
        # Two exports of one notebook name may be two students, so the time stamp stays in their ids.
        short = exports.get(who, who)
        student = short if uses[short] == 1 and not task.is_generic(short) else who
        if len(by_top_name(group)) == 1:
            group = [file.at(file.path.removeprefix(f"{who}/")) for file in group]
        collection.entries.append(Entry(student, group))
    if exports:
        collection.notices.append("Otter's export zips do not say whose they are, so their names stand for students.")
    return collection


def doubts(files: list[StoredFile], name: str, task: Task) -> list[str]:
    """A notice, if what was read as one student's work has several names in it that could be students."""
    while len(tops := list(by_top_name(files))) == 1 and tops[0].endswith("/"):
        files = inside(files, tops[0][:-1])
    groups = _by_owner(files)
    if "selfcheck" in groups or sum(not _is_not_work(who, group, task) for who, group in groups.items()) < 2:
        return []
    return [f"{shown(name)} was read as one student's work. If it holds a class, put `class` in its name."]


def sort_strays(files: list[StoredFile], task: Task) -> Collection:
    """Work that someone added to a download is graded under its own name, and the rest is reported."""
    work, notices = [], []
    for top, group in by_top_name(files).items():
        is_work = not task.is_generic(owner(top)) and task.defined_in(group)
        work += group if is_work else []
        outcome = "graded under its own name" if is_work else "ignored"
        notices.append(f"{shown(top)} was {outcome}: it matches no one in the download.")
    return Collection(entries=as_class(work, task).entries, notices=notices)


def _by_owner(files: list[StoredFile]) -> dict[str, list[StoredFile]]:
    groups: dict[str, list[StoredFile]] = {}
    for top, group in by_top_name(files).items():
        groups.setdefault(owner(top), []).extend(group)
    return groups


def _may_hold_code(file: StoredFile) -> bool:
    return suffix(file.path) in (*CODE_SUFFIXES, ".zip", ".txt") and not base_name(file.path).startswith("requirements")


def _is_not_work(who: str, group: list[StoredFile], task: Task) -> bool:
    if all("/" not in file.path and suffix(file.path) in _NEVER_WORK for file in group):
        return True
    if not task.is_generic(who) or any(suffix(file.path) in (*CODE_SUFFIXES, ".zip") for file in group):
        return False
    return not task.defined_in(group)
