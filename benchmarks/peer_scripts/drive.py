"""Run in a peer's environment: `drive.py PEER NOTEBOOK...`. A score is the number of functions that pass."""

import json
import sys
import time
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

if __name__ == "__main__":
    peer = import_module(f"with_{sys.argv[1]}")
    first, *rest = notebooks = [Path(path) for path in sys.argv[2:]]
    peer.prepare(notebooks)
    scores = peer.grade([first])
    start = time.perf_counter()
    scores += peer.grade(rest)
    found = {"seconds": time.perf_counter() - start, "scores": scores, "version": version(peer.PACKAGE)}
    Path("found.json").write_text(json.dumps(found))
