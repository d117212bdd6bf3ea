"""The worker that holds the reference, and answers a student's worker during follow-through."""

from ..suite.suite import Suite
from ..wire.requests import Load, StandIn, Worker, WorkerLost, Workers
from ..wire.values import WireError


class ReferenceFault(Exception):
    """Not a WorkerLost, which would be charged to the student."""


class ReferenceWorker:
    def __init__(self, suite: Suite, workers: Workers, student: Worker) -> None:
        self.answering: StandIn | None = None
        modules = suite.solution_modules()
        self.worker = workers.start(list(modules.values()), student)
        cells, functions = [("reference.py", modules.pop("reference"))], [each.name for each in suite.exercises]
        request = Load(cells, modules, {}, functions, [], suite.packages, suite.solvers, suite.limits, [])
        try:
            try:
                absent = self.worker.ask(request, suite.limits.cpu_seconds)[0]["absent"]
            except (WorkerLost, WireError) as lost:
                raise ReferenceFault(f"The reference does not load in a worker. {lost}") from lost
            if absent:
                raise ReferenceFault(f"The reference's `{absent[0]}` does not load in a worker.")
        except BaseException:
            self.close()
            raise

    def answer(self, request: StandIn) -> None:
        """Until `pause`."""
        if request != self.answering:
            self.pause()
            try:
                self.worker.tell(request)
            except WorkerLost as lost:
                raise ReferenceFault("The reference's worker ended while it was idle.") from lost
            self.answering = request

    def pause(self) -> None:
        """Raises WorkerLost if the student's arguments have ended it."""
        request, self.answering = self.answering, None
        if request:
            self.worker.ask(None, request.seconds)

    def close(self) -> None:
        self.worker.close()
