"""The class that `make demo` grades does what examples/README.md says."""

import json

import pytest
from term.real_course import ROOT, autograder

NAME = "linear_regression"
BLANK = ("update", "gradient_descent", "least_squares", "rmse", "mae", "r_squared", "choice_slope", "choice_outlier")
# For each exercise that loses points: the most that it keeps, and a word of its hint.
LOSSES = {
    "ana": {},
    "ben": {},
    "chloe": {"cost": (0.3, "1/2*m"), "mae": (0.3, "absolute"), "choice_outlier": (0, "squared")},
    "dara": {"update": (0.9, "`-=`")},
    "eli": dict.fromkeys(BLANK, (0, "")),
    "farah": {"gradient": (0, "`m`"), "least_squares": (0, "exit"), "mae": (0, "syntax error")},
    "gus": {"add_intercept": (0, "rows"), "cost": (0, "same value"), "least_squares": (0, "solver")},
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    autograder(ROOT, "grade", NAME, f"examples/{NAME}", "--out", out)
    return {path.stem: json.loads(path.read_text()) for path in out.glob(f"{NAME}/reports/*.json")}


@pytest.mark.parametrize("student", LOSSES)
def test_each_students_outcome(reports, student):
    assert reports.keys() == LOSSES.keys()
    lost = {each["name"]: each for each in reports[student]["exercises"] if each["score"] < each["max_score"]}
    assert lost.keys() == LOSSES[student].keys()
    for name, (share, word) in LOSSES[student].items():
        assert lost[name]["score"] <= share * lost[name]["max_score"]
        assert word in " ".join(lost[name]["hints"])
    if student == "dara":
        assert lost["update"]["score"] >= 0.7
