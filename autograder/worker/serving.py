"""The life of a confined worker: answer the judge until it hangs up."""

import pickle
import random
import time

import numpy.ma  # np.median and np.unique import it on first use, which would be once per worker.
import numpy.random.bit_generator

from ..wire import frames
from ..wire.requests import Load, StandIn
from .session import Session
from .stand_ins import Answerer, Asker

_ANY_SIZE = 1 << 34


def serve(judge: int, peer: int) -> None:
    """`peer` leads to the other worker of a follow-through."""
    # Pauses for a reader's benefit cost nothing, and a sleeping loop meets the CPU limit like any other.
    time.sleep = lambda _: None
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
                asked = Answerer(peer, session.limits).answer(functions, session.timer, judge)
            frames.receive(judge, _ANY_SIZE)
            frames.send(judge, frames.to_json({"asked": asked}).encode())
        else:
            frames.send(judge, *session.handle(request))


def _announce(judge: int, where: str) -> None:
    frames.send(judge, frames.to_json({"at": where}).encode())
    frames.receive(judge, _ANY_SIZE)
