"""Reports the judge's verdict on one exercise.

The judge reads the submitted file, and not the kernel's variables, so it does not matter when Otter runs this.
"""

import json
import subprocess
import sys
from pathlib import Path

from otter.test_files import test_case

OK_FORMAT = False
name = "EXERCISE"

judge = Path("tests", "_autograder")
if not (judge / "verdicts.json").exists():
    # If this fails, Otter reports that the autograder failed, and gives no question a score.
    subprocess.run([sys.executable, judge], stdin=subprocess.DEVNULL, check=True)
verdict = json.loads((judge / "verdicts.json").read_text())[name]


@test_case(name="Self-check", points=0)
def self_check():
    assert not verdict["self_check"], "\n" + verdict["self_check"]


# Otter's cases pass or fail whole, so partial credit takes two.
if verdict["score"]:

    @test_case(name="Points earned", points=verdict["score"], hidden=True)
    def earned():
        assert verdict["score"] > 0


if verdict["score"] < verdict["max_score"]:

    @test_case(name="Points lost", points=verdict["max_score"] - verdict["score"], hidden=True)
    def lost():
        raise AssertionError("\n" + verdict["feedback"])
