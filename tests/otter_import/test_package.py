import random
from pathlib import Path

import pytest
from otter_import.building import ok_test, write_package, write_zip

from autograder.model.errors import AutograderError
from autograder.otter_import.assignment import name_for
from autograder.otter_import.libraries import libraries_for
from autograder.otter_import.package import Config, read_package
from autograder.otter_import.requirements import required_modules

TESTS = {"q1": ok_test("q1", ">>> a\n1")}


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"lang": "r"}, "the language R"),
        ({"plugins": ["a.Limit", {"b.Sheets": {"key": "hush"}}]}, "a.Limit, b.Sheets"),
        ({"grade_from_log": True}, "grading from logs"),
        ({"seed": "hush"}, "seed"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(tmp_path, config, cause):
    with pytest.raises(AutograderError, match=cause) as refusal:
        read_package(write_package(tmp_path / "a.zip", TESTS, config | {"token": "hush"}))
    assert "hush" not in str(refusal.value)


def test_another_kind_of_zip_is_refused(tmp_path):
    with pytest.raises(AutograderError, match="no tests"):
        read_package(write_zip(tmp_path / "submissions.zip", {"ana.py": "a = 1"}))


def test_a_zip_that_was_edited_by_hand_reads_the_same(tmp_path):
    files = {"otter_config.json": '{\n"seed": 1}', "tests/q1.py": "a = 1\nb = 2", "files/data/a.csv": "1"}
    edited = {f"hw/{name}": text for name, text in files.items()} | {"__MACOSX/hw/tests/._q1.py": "\0"}
    for name in ("hw/otter_config.json", "hw/tests/q1.py"):
        edited[name] = "\ufeff" + edited[name].replace("\n", "\r\n")
    assert read_package(write_zip(tmp_path / "a.zip", edited)) == read_package(write_zip(tmp_path / "b.zip", files))


def test_requirements_are_read_from_conda_and_pip_without_addresses(tmp_path):
    environment = """dependencies:
    - conda-forge::numpy=2.1=build
    - scipy >=1.9
    - pip: ["pandas>=2  # tables", "--index-url https://a:hush@example.org", "own @ git+https://hush@example.org/own"]
    """
    package = read_package(write_zip(tmp_path / "a.zip", {"tests/q1.py": "", "environment.yml": environment}))
    assert package.requirements == ["numpy==2.1.*", "scipy >=1.9", "pandas>=2", "own"]


def test_a_pinned_version_must_be_the_installed_one():
    with pytest.raises(AutograderError, match="numpy<1.*--any-version"):
        required_modules(["NumPy<1"], any_version=False)
    assert required_modules(["NumPy<1", "python==2.7", "x; python_version < '3'"], any_version=True) == ["numpy"]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/c/hw 1-autograder_2027_01_02T10_00_00_000001.zip", "hw_1"),
        ("/c/lab2/dist/autograder/autograder (1).zip", "lab2"),
        ("/autograder.zip", "otter"),
    ],
)
def test_a_name_comes_from_the_zip(path, name):
    assert name_for(Path(path), Config()) == name
    assert name_for(Path(path), Config("../Week 3")) == "Week_3"


def test_the_unconfined_parent_loads_only_known_libraries():
    cells = ["import antigravity, numpy.f2py.__main__", "from scipy import (\n  stats as s,\n  conftest)"]
    assert libraries_for(cells, [], []).modules == ["numpy", "scipy", "scipy.stats"]


def test_pyplot_is_not_there_for_one_who_did_not_import_it():
    pytest.importorskip("matplotlib")
    bare = libraries_for(["import matplotlib\nmatplotlib.pyplot.plot([1])"], [], [])
    assert "matplotlib.pyplot" not in bare.modules
    assert bare.parent != libraries_for(["from matplotlib import pyplot"], [], []).parent


def test_totals_are_otters():
    from otter.run import AutograderConfig
    from otter.test_files import GradingResults, OKTestFile

    chance = random.Random(0)
    for _ in range(200):
        cases = [{"code": chance.choice([">>> 1\n1", ">>> 1"]), "points": chance.choice([0, 0.1, 2])} for _ in "ab"]
        test = OKTestFile.from_spec({"name": "q", "suites": [{"type": "doctest", "cases": cases}]}, "q.py")
        test.run({})
        keys = {"points_possible": chance.choice([None, 0, 7]), "score_threshold": chance.choice([None, 0, 0.5, 1])}
        expected = GradingResults([test]).to_gradescope_dict(AutograderConfig(keys)).get("score", test.score)
        assert Config(**keys).total(test.score, test.possible) == expected
