"""What the judge asks of a worker."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from ..model.limits import Limits

StandIns = dict[str, tuple[list[str], list[str]]]
"""Earlier exercises for the reference to answer: each one's parameters, and any containers to answer in."""


class Load(NamedTuple):
    cells: list[tuple[str, str]]
    """Each cell's label and source."""
    modules: dict[str, str]
    data: dict[str, bytes]
    functions: list[str]
    variables: list[str]
    packages: list[str]
    solvers: list[str]
    limits: Limits
    skip: list[str]
    """Where the statements are that stopped an earlier worker."""


class Run(NamedTuple):
    """The reply has a part for the first batch, and for as many of the others as ran without trouble and fit."""

    name: str
    batches: list[bytes]
    seconds: float
    call_seconds: float
    stuck: list[str]
    """Functions that have already run out of time, and get less patience."""
    stand_ins: StandIns
    keep_objects: bool = False
    """Continues the last batch, whose objects later calls may name."""


class Inspect(NamedTuple):
    name: str


class StandIn(NamedTuple):
    """Asks a worker that has loaded the reference to answer another worker, until the judge speaks again."""

    names: list[str]
    seconds: float


Request = Load | Run | Inspect | StandIn


class WorkerLost(Exception):
    """The worker ended, or had to be ended, before it answered."""

    def __init__(self, kind: str, message: str, at: str = "") -> None:
        """`at` is the top-level statement that it last announced."""
        super().__init__(message)
        self.kind, self.message, self.at = kind, message, at


class Worker(Protocol):
    def ask(self, request: Any, cpu_seconds: float) -> tuple[dict[str, Any], bytes]:
        """The reply's head and body. Raises WorkerLost, or WireError for a reply that is not one."""

    def tell(self, request: Any) -> None:
        """Sends a request whose reply comes after the next `ask`."""

    def close(self) -> None: ...


class Workers(Protocol):
    def start(self, sources: Sequence[str], peer: Worker | None = None) -> Worker:
        """A fresh worker, with the packages that `sources` mention loaded. It can talk to `peer`."""
