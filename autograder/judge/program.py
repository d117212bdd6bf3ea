"""One submission, loaded in a worker that is replaced whenever it is lost."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ..diagnosis.evidence import Inspection
from ..model.limits import MB
from ..model.submission import Submission
from ..suite.suite import Recording, Suite, handed_out
from ..wire.answers import CRASH, FATAL, NOT_RUN, TIME_LIMIT, Answers, Raised, read_parts
from ..wire.calls import Call, encode_batch
from ..wire.frames import text, texts
from ..wire.requests import Inspect, Load, Run, StandIn, StandIns, Worker, WorkerLost, Workers
from ..wire.values import WireError
from .reference_worker import ReferenceWorker

# One call gets this share of its exercise's time, so an endless loop ends sooner than a slow answer would.
CALL_SHARE = 0.25
_MOST_SKIPS = 8
_GARBLED = "It broke the connection to the grader."


@dataclass
class Loaded:
    notes: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)
    """Why a function or variable, or its latest version, is absent, where the loader knows."""
    values: dict[str, str] = field(default_factory=dict)
    definitions: list[str] = field(default_factory=list)


class Program:
    def __init__(self, suite: Suite, submission: Submission, workers: Workers) -> None:
        self.suite, self.submission, self.workers = suite, submission, workers
        self.functions = [exercise.name for exercise in suite.exercises]
        self.variables = [choice.name for choice in suite.choices] + [question.name for question in suite.written]
        self.worker: Worker | None = None
        self.reference: ReferenceWorker | None = None
        self.skip: list[str] = []
        self.stuck: list[str] = []
        self.was_lost = False
        """Once true, nothing is run ahead, so that at most one hang is waited for twice."""
        self.stand_ins: StandIns = {}
        self.reference_seconds = 0.0
        self.containers: dict[str, list[str]] = {}
        """By exercise: which of the values that it returns are lists or one-element arrays."""

    def load(self) -> Loaded:
        cells = [(cell.label, cell.source) for cell in self.submission.cells]
        modules, suite = self.submission.modules, self.suite
        while True:
            self.worker = self.workers.start([*(source for _, source in cells), *modules.values()])
            request = Load(
                cells,
                modules,
                self._data(cells),
                self.functions,
                self.variables,
                suite.packages,
                suite.solvers,
                suite.limits,
                self.skip,
            )
            try:
                return self._loaded(self.worker.ask(request, suite.limits.cpu_seconds)[0])
            except (WorkerLost, WireError) as lost:
                self.close()
                culprit = lost.at if isinstance(lost, WorkerLost) else ""
                if not culprit or culprit in self.skip or len(self.skip) >= _MOST_SKIPS:
                    reason = "the code outside your functions keeps stopping Python"
                    return Loaded([], self.functions, dict.fromkeys([*self.functions, *self.variables], reason))
                self.skip.append(culprit)

    def close(self) -> None:
        worker, reference, self.worker, self.reference = self.worker, self.reference, None, None
        try:
            if worker:
                worker.close()
        finally:
            if reference:
                reference.close()

    def run(
        self,
        name: str,
        batch: bytes,
        count: int,
        budget: float,
        used: float = 0,
        *,
        like: Answers | None = None,
        keep_objects: bool = False,
    ) -> Answers:
        """`budget` is the exercise's CPU time, of which `used` has gone. A lost worker is an error in every call."""
        try:
            (answers,) = self._run(name, [batch], [(count, like)], budget, used, keep_objects)
        except WorkerLost as lost:
            answers = Answers.failure(count, Raised(lost.kind, lost.message, function=name))
        except WireError:
            answers = Answers.failure(count, Raised(CRASH, _GARBLED))
        self.note_stuck(answers)
        return answers

    def run_ahead(self, name: str, recordings: Sequence[Recording], budget: float) -> list[Answers]:
        """The answers to the first few recordings, in one exchange. Pass each to `note_stuck` when its turn comes.

        A worker that is lost does not say where. Then there are none, and each batch must be run by itself.
        """
        if self.was_lost:
            return []
        wanted = [(len(recording.calls), recording.answers) for recording in recordings]
        try:
            return self._run(name, [recording.batch for recording in recordings], wanted, budget, 0, False)
        except (WorkerLost, WireError):
            return []

    def note_stuck(self, answers: Answers) -> None:
        self.stuck += [error.function for error in answers.errors if error.kind == TIME_LIMIT and error.function]

    def _run(
        self,
        name: str,
        batches: list[bytes],
        wanted: Sequence[tuple[int, Answers | None]],
        budget: float,
        used: float,
        keep_objects: bool,
    ) -> list[Answers]:
        seconds = max(budget - used, 0)
        request = Run(name, batches, seconds, CALL_SHARE * budget, self.stuck, self.stand_ins, keep_objects)
        try:
            head, body = self._ask(request, seconds)
            parts = read_parts(head, body, wanted)
        except (WorkerLost, WireError):
            self.was_lost = True
            self.close()
            raise
        if name not in self.containers:
            self.containers[name] = texts(head["parts"][0].get("containers"))
        if any(answers.is_fatal for answers in parts):
            # What it left half done must not cost other calls.
            self.close()
        return parts

    def locate_crash(self, name: str, calls: Sequence[Call], crashed: Answers, budget: float) -> Answers:
        """A batch that crashed does not say where, so its calls are made again, one by one."""
        used = 0.0
        for index, call in enumerate(calls):
            answers = self.run(name, encode_batch([call]), 1, budget, used)
            used += answers.seconds
            if (error := answers.error(0)) and error.kind in FATAL:
                forms = [{"raised": int(other != index)} for other in range(len(calls))]
                return Answers(forms, crashed.numbers, [error, Raised(NOT_RUN, "")])
        return crashed

    def inspect(self, name: str) -> Inspection:
        try:
            head = self._ask(Inspect(name), self.suite.limits.cpu_seconds)[0]
            variables = dict(zip(texts(head.get("variables")), texts(head.get("places")), strict=False))
            return Inspection(
                texts(head.get("mentions")), variables, texts(head.get("state")), texts(head.get("ignored"))
            )
        except (WorkerLost, WireError):
            self.close()
            return Inspection()

    @contextmanager
    def reference_answering(self, stand_ins: StandIns, seconds: float) -> Iterator[None]:
        """Meanwhile the reference answers calls of these exercises, from a worker of its own."""
        self.stand_ins, self.reference_seconds = stand_ins, seconds
        try:
            yield
        finally:
            self.stand_ins = {}
            if self.reference:
                try:
                    self.reference.pause()
                except WorkerLost:
                    self.close()

    def _data(self, cells: list[tuple[str, str]]) -> dict[str, bytes]:
        """The files that the code had beside it when it was written."""
        room = self.suite.limits.scratch_mb * MB // 4
        given = handed_out(self.suite.name, self.suite.files).items()
        used = {path: data for path, data in given if len(data) < room and any(path in source for _, source in cells)}
        return used | self.submission.data

    def _ask(self, request: Any, seconds: float) -> tuple[dict[str, Any], bytes]:
        if self.worker is None:
            self.load()
        if self.worker is None:
            raise WorkerLost(CRASH, "It could not be loaded again after an earlier crash.")
        if self.stand_ins:
            self.reference = self.reference or ReferenceWorker(self.suite, self.workers, self.worker)
            self.reference.answer(StandIn(list(self.stand_ins), self.reference_seconds))
        return self.worker.ask(request, seconds)

    def _loaded(self, head: dict[str, Any]) -> Loaded:
        absent = texts(head.get("absent"), 10_000)
        values = head.get("values")
        if not isinstance(values, list) or len(values) != len(self.variables):
            raise WireError("a reply lacks the answers to questions")
        self.skip += [where for where in texts(head.get("skipped")) if where not in self.skip]
        return Loaded(
            texts(head.get("notes")),
            absent,
            dict(zip([*self.functions, *self.variables], texts(head.get("reasons"), 10_000), strict=False)),
            {name: text(value, 20_000) for name, value in zip(self.variables, values, strict=True)},
            texts(head.get("definitions")),
        )
