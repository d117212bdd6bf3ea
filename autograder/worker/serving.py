"""The life of a confined worker: answer the judge until it hangs up."""

import gc
import pickle
import random

import numpy.ma  # np.median and np.unique import it on first use, which would be once per worker.
import numpy.random.bit_generator

from ..model.limits import Limits
from ..wire import frames
from ..wire.calls import Call, encode_batch
from ..wire.requests import Inspect, Load, Run, StandIn
from .session import Session
from .stand_ins import Answerer, Asker

_ANY_SIZE = 1 << 34


_REHEARSAL = """
%matplotlib inline
import numpy as np
table = {n: [n] for n in range(2)}
def rehearse(a):
    b = np.hstack([np.column_stack([a, np.ones(len(a))]), a[:, None]])
    return np.linalg.solve(b.T @ b + np.eye(3), np.abs(np.sum(b, 0))), [np.sqrt(np.mean(a**2)) / table[1][0]]
"""


def prepare() -> None:
    """Runs once in the clean parent, so that what Python and NumPy set up on first use is not set up per worker."""
    # Most workers end before they have made this many objects, and so never pay for a collection.
    gc.set_threshold(50_000)
    session = Session()
    batch = encode_batch([Call((numpy.ones(2),), {})] * 20)
    for _ in range(10):
        session.handle(Load([("", _REHEARSAL)], {}, {}, ["rehearse"], [], ["numpy"], [], Limits(), []))
        session.handle(Run("rehearse", [batch, batch], 1, 1, [], {}))
        session.handle(Inspect("rehearse"))


def serve(judge: int, peer: int) -> None:
    """`peer` leads to the other worker of a follow-through."""
    # Where an unseeded default_rng() gets its entropy.
    numpy.random.bit_generator.randbits = random.getrandbits  # type: ignore[attr-defined]
    session = Session(lambda where: _announce(judge, where))
    session.timer.tick_on_cpu_time()
    while True:
        try:
            request = pickle.loads(frames.receive(judge, _ANY_SIZE)[1])
        except EOFError:
            return
        if isinstance(request, Load):
            session.standing_in = Asker(peer, request.limits).standing_in
        if isinstance(request, StandIn):
            session.timer.start(request.seconds, request.seconds)
            functions = {name: session.namespace[name] for name in request.names}
            with numpy.errstate(all="ignore"):
                answerer = Answerer(peer, session.limits, uses_chance=session.uses_chance)
                answerer.answer(functions, session.timer, judge)
            frames.receive(judge, _ANY_SIZE)
            frames.send(judge, b"{}")
        else:
            frames.send(judge, *session.handle(request))


def _announce(judge: int, where: str) -> None:
    frames.send(judge, frames.to_json({"at": where}).encode())
    frames.receive(judge, _ANY_SIZE)
