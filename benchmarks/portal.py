"""The portal on loopback: a lone upload, a deadline rush, and the same rush with a kill -9 in it.

    python benchmarks/portal.py [--uploads N] [--seconds S]

The clients share the portal's two cores. Exits 1 if a target is missed.
"""

import argparse
import csv
import io
import re
import ssl
import statistics
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
from bench import COMMAND, COURSE, HEADLINE, class_of, fresh_folder, workspace
from timing import BenchmarkError, hardware, on_cores

from autograder.gradebook.database import open_gradebook

ATTEMPTS = f"/api/assignments/{HEADLINE}/attempts"
LONE_UPLOADS = 6
PATIENCE_SECONDS = 300
# Making one for each client would cost more than the upload does.
TLS = ssl.create_default_context()


@dataclass
class Upload:
    student: object
    acknowledged: float | None = None
    reported: float | None = None


def enrol(students):
    """A new gradebook, and each student's token."""
    out, roster = fresh_folder(), fresh_folder() / "roster.csv"
    roster.write_text("\n".join(["id", *(student.path.stem for student in students)]))
    command = [COMMAND, "links", "--roster", roster, "--url", "http://127.0.0.1", "--out", out]
    table = subprocess.run(command, cwd=COURSE, capture_output=True, text=True, check=True).stdout
    return out, {row["id"]: row["link"].rpartition("#")[2] for row in csv.DictReader(io.StringIO(table))}


@contextmanager
def serving(out):
    command = [COMMAND, "serve", "--port", "0", "--out", out]
    with subprocess.Popen(command, cwd=COURSE, stdout=subprocess.PIPE, text=True) as process:
        try:
            lines = (re.match(r"The portal is at (\S+)\. ", line) for line in process.stdout)
            yield process, next(filter(None, lines))[1]
        finally:
            process.terminate()


def client_for(address, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=address, headers=headers, trust_env=False, verify=TLS, timeout=PATIENCE_SECONDS)


def wait_for_start(address, token):
    """A portal builds every handout as it starts, which is long before any deadline."""
    with client_for(address, token) as client:
        client.post("/sign-in", data={"link": token})
        for name in re.findall(r'class="row" href="/assignments/(\w+)"', client.get("/").text):
            client.get(f"/assignments/{name}/handout.zip")


def hand_in(address, tokens, student, due):
    """Timed from when it was due to start, and asks for its report as often as a student's page does."""
    upload, pause = Upload(student), 0.1
    try:
        with client_for(address, tokens[student.path.stem]) as client:
            reply = client.post(ATTEMPTS, files={"files": (student.path.name, student.path.read_bytes())})
            receipt = reply.raise_for_status().json()
            upload.acknowledged = time.monotonic() - due
            while not receipt["report"] and time.monotonic() < due + PATIENCE_SECONDS:
                time.sleep(pause)
                pause = min(2 * pause, 3)
                receipt = client.get(f"{ATTEMPTS}/{receipt['attempt']}").raise_for_status().json()
            upload.reported = time.monotonic() - due
    except httpx.TransportError:
        pass
    return upload


def rush(address, tokens, students, seconds):
    """Returns the uploads, and when the last was sent."""
    start, futures = time.monotonic(), []
    with ThreadPoolExecutor(len(students)) as threads:
        for place, student in enumerate(students):
            due = start + place * seconds / len(students)
            time.sleep(max(due - time.monotonic(), 0))
            futures.append(threads.submit(hand_in, address, tokens, student, due))
    return [future.result() for future in futures], due


def wait_for_queue(out):
    give_up = time.monotonic() + PATIENCE_SECONDS
    with open_gradebook(out) as book:
        while book.value("SELECT 1 FROM queue"):
            if time.monotonic() > give_up:
                raise BenchmarkError("The queue never emptied.")
            time.sleep(0.1)


def sound(out, uploads):
    """How many are stored once, byte for byte, and lose points exactly if they have mistakes."""
    query = """SELECT content, json_extract(CAST(body AS TEXT), '$.max_score') > score FROM attempts
        JOIN attempt_files ON attempt_files.attempt = id JOIN files ON files.checksum = attempt_files.checksum
        JOIN results ON results.attempt = id AND kind = 'graded' AND status = 'graded' WHERE student = ?"""
    with open_gradebook(out) as book:
        return sum(
            book.run(query, student.path.stem).fetchall() == [(student.path.read_bytes(), bool(student.wrong))]
            for student in (upload.student for upload in uploads)
        )


def percentile_95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def lone_and_rush(students, seconds):
    out, tokens = enrol(students)
    with serving(out) as (_, address):
        wait_for_start(address, next(iter(tokens.values())))
        times = []
        for student in students[:LONE_UPLOADS]:
            times.append(hand_in(address, tokens, student, time.monotonic()).reported)
            wait_for_queue(out)
        yield "The first upload after a start, to its report", f"{times[0]:.2f} s", "within 1 s", times[0] < 1
        measured = f"median {statistics.median(times[1:]):.2f} s, slowest {max(times[1:]):.2f} s"
        yield "A lone upload, to its report", measured, "within 1 s", max(times[1:]) < 1

        uploads, last = rush(address, tokens, students[LONE_UPLOADS:], seconds)
        wait_for_queue(out)
        after = time.monotonic() - last
    total, work = len(uploads), f"{len(uploads)} uploads in {seconds:g} s"
    answered = [upload.acknowledged for upload in uploads if upload.acknowledged is not None]
    slow, right = percentile_95(answered), sound(out, uploads)
    reports = percentile_95([upload.reported for upload in uploads if upload.reported is not None])
    yield f"{work}: acknowledged", len(answered), "all", len(answered) == total
    yield f"{work}: 95% acknowledged within", f"{1000 * slow:.0f} ms", "300 ms", slow <= 0.3
    yield f"{work}: 95% have their report within", f"{reports:.2f} s", None, None
    yield f"{work}: graded, after the last", f"{after:.1f} s", "within 30 s", after <= 30
    yield f"{work}: stored and graded rightly", right, "all", right == total


def killed_rush(students, seconds):
    out, tokens = enrol(students)
    with serving(out) as (process, address):
        wait_for_start(address, next(iter(tokens.values())))
        threading.Timer(seconds / 2, process.kill).start()
        # The rest would only find the port closed.
        share = 0.55
        uploads, _ = rush(address, tokens, students[: int(share * len(students))], share * seconds)
    with open_gradebook(out) as book:
        queued = book.value("SELECT COUNT(*) FROM queue")
    with serving(out):
        wait_for_queue(out)
    acknowledged = [upload for upload in uploads if upload.acknowledged is not None]
    kept = sound(out, acknowledged)
    measured = f"{kept} of {len(acknowledged)} stored and graded; {queued} jobs were queued"
    yield "kill -9 halfway, then a restart", measured, "every acknowledged upload", 0 < kept == len(acknowledged)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--uploads", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=30)
    options, missed = parser.parse_args(), False
    with workspace():
        students = class_of(HEADLINE, options.uploads + LONE_UPLOADS)
        print(f"{hardware()}\n\n| Work | Measured | Target | Met |\n|---|---|---|---|")
        with on_cores(2):
            for rows in (
                lone_and_rush(students, options.seconds),
                killed_rush(students[LONE_UPLOADS:], options.seconds),
            ):
                for work, measured, target, met in rows:
                    print(
                        f"| {work} | {measured} | {target or ''} | {target and ('yes' if met else 'NO') or ''} |",
                        flush=True,
                    )
                    missed |= met is False
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
