"""Measures the real command against its targets and its peers, and prints a Markdown table. Needs Linux."""

import argparse
import os
import sys
import time

# Before NumPy loads: the floor and the peers get one BLAS thread, as our workers do.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from bench import workspace
from rows import ROWS
from timing import BenchmarkError, hardware


def chosen_rows():
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Rows: {', '.join(ROWS)}.")
    parser.add_argument("rows", nargs="*", help="default: all. `floor` means every floor:ASSIGNMENT, and so on")
    wanted = parser.parse_args().rows
    selectors = {name: {name, name.partition(":")[0]} for name in ROWS}
    if unknown := set(wanted).difference(*selectors.values()):
        parser.error(f"there is no row {', '.join(sorted(unknown))}. {parser.epilog}")
    return [name for name in ROWS if not wanted or selectors[name].intersection(wanted)]


def print_table(names):
    """A missed target is reported. Only a run that fails, or gives wrong scores, is an error."""
    load, began, failed = os.getloadavg()[0], time.monotonic(), False
    print("| Row | Work | Measured | Target | |\n|---|---|---|---|---|", flush=True)
    for name in names:
        try:
            for work, measured, target, met in ROWS[name]():
                verdict = "" if target is None else "met" if met else "**missed**"
                print(f"| {name} | {work} | {measured} | {target or ''} | {verdict} |", flush=True)
        except BenchmarkError as error:
            failed = True
            print(f"| {name} | | not measured | | **failed** |", flush=True)
            print(error, file=sys.stderr)
    print(f"\n{hardware()}. Load at the start: {load:.1f}. The run took {time.monotonic() - began:.0f} s.")
    return int(failed)


if __name__ == "__main__":
    chosen = chosen_rows()
    with workspace():
        sys.exit(print_table(chosen))
