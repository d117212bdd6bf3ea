import multiprocessing
import os
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

import lms_samples as samples
import pytest
from lms_samples import MARA, OTHER_MARA, TOM, ZOE, Handin, notebook, write_folder, write_zip, zipped

from autograder.intake.collecting import collect
from autograder.intake.reading import read_attempt
from autograder.model.errors import AutograderError
from autograder.model.limits import MB, Limits


def work(mark="x"):
    return f"def cost(X):\n    return {mark!r}\n"


def gather(*paths, **limits):
    return collect(paths, "hw", replace(Limits(), **limits), ["cost", "gradient"])


def outcome(entry):
    submission = read_attempt(entry.load(), "hw", ["cost", "gradient"], entry.limits)
    return submission.problem or submission.cells[-1].source


def outcomes(collection):
    return {entry.student: outcome(entry) for entry in collection.entries}


@pytest.fixture(params=["zip", "folder", "wrapped zip"])
def store(request, tmp_path):
    def write(files, name="download"):
        if request.param == "folder":
            return write_folder(tmp_path / name, files)
        if request.param == "wrapped zip":
            files = {"__MACOSX/._x": "", **{f"{name}/{path}": content for path, content in files.items()}}
        return write_zip(tmp_path / f"{name}.zip", files)

    return write


HANDINS = [
    Handin(MARA, {"hw.py": work("second")}, datetime(2026, 3, 10, 13, 5), late=True),
    Handin(MARA, {"hw.py": work("first")}, datetime(2026, 3, 9, 0, 30)),
    Handin(OTHER_MARA, {"100200_hw.ipynb": notebook(work("other")), "notes.txt": "Hello"}),
    Handin(ZOE, {"hw_2026_03_04T02_05_07_123456.zip": zipped({"hw.py": work("zoe"), "__zip_filename__": "x"})}),
    Handin(TOM, {"my - work_attempt_1.py": work("tom")}),
]


@pytest.mark.parametrize(
    ("system", "build", "key"),
    [
        ("canvas", samples.canvas_download, "number"),
        *[("moodle", partial(samples.moodle_download, joint=joint), "number") for joint in ("/", "_/", "_")],
        ("blackboard", samples.blackboard_download, "username"),
        *[("brightspace", partial(samples.brightspace_download, joint=joint), "number") for joint in ("/", " - ")],
        ("gradescope", samples.gradescope_download, "sid"),
        ("nbgrader", partial(samples.nbgrader_tree, assignment="ps1"), "username"),
    ],
)
def test_downloads(store, system, build, key):
    collection = gather(store(build(HANDINS)))
    marks = {MARA: "second", OTHER_MARA: "other", ZOE: "zoe", TOM: "tom"}
    assert collection.system == system
    assert outcomes(collection) == {str(getattr(person, key)): work(mark) for person, mark in marks.items()}
    times = [entry.submitted_at for entry in collection.entries if entry.student == str(getattr(MARA, key))]
    if system in ("canvas", "moodle"):
        assert times == [None]
        assert "no submission times" in collection.notices[-1]
    elif system in ("blackboard", "brightspace"):
        assert (times, collection.notices) == ([HANDINS[1].time, HANDINS[0].time], [])
    else:
        assert times == [HANDINS[0].time.replace(microsecond=123456, tzinfo=UTC)]


@pytest.mark.parametrize("system", samples.DOWNLOADS)
def test_a_download_given_file_by_file(tmp_path, system):
    folder = write_folder(tmp_path, samples.DOWNLOADS[system](HANDINS))
    assert outcomes(gather(*folder.iterdir())) == outcomes(gather(folder))


@pytest.mark.parametrize(
    ("name", "student", "file"),
    [
        ("quillmara_LATE_4821_90113_hw1-2.py", "4821", "hw1-2.py"),
        ("quill--mara-late_4821_90113_hw1.py", "4821", "hw1.py"),
        ("शर्माराम_12_34_hw1.py", "12", "hw1.py"),
        ("team_7_4821_90113_hw1.py", "4821", "hw1.py"),
        ("project1_4821_90113_hw1.py", "4821", "hw1.py"),
        ("LATE_anon_k7Qx2_90113_hw1.py", "anon_k7Qx2", "hw1.py"),
        ("quillmara_4821_text.html", "4821", "text.html"),
    ],
)
def test_canvas_names(tmp_path, name, student, file):
    # Members of a group that is graded one by one share a file id.
    collection = gather(write_zip(tmp_path / "cs_101_2026_all.zip", {name: work(), "odelltom_6007_90113_a.py": work()}))
    assert {entry.student: list(entry.load().files) for entry in collection.entries} == {
        student: [file],
        "6007": ["a.py"],
    }


@pytest.mark.parametrize("shape", ["hw_1_{n}_{who}", "{who}_2026_{n}_hw", "{who}_2026_11_14_hw", "submission_{n}"])
def test_names_that_only_look_like_canvas(store, shape):
    names = [shape.format(n=100200 + n, who=who) for n, who in enumerate(["ana", "ben"])]
    assert outcomes(gather(store({f"{name}.py": work(name) for name in names}))) == {name: work(name) for name in names}


def test_what_was_added_to_a_download(store):
    collection = gather(store({**samples.canvas_download(HANDINS), "ana.py": work("ana"), "list.csv": "a"}))
    assert outcomes(collection)["ana"] == work("ana")
    assert "`list.csv` was ignored" in " ".join(collection.notices)
    assert (collection.system, collection.entries[-1].origin) == ("canvas", {})


def test_blackboard_trusts_no_comment_and_needs_no_receipt(store):
    fake = "Files:\n\tOriginal filename: x.pdf\n\tFilename: HW_1_mquill_attempt_2026-03-10-13-05-00_hw.py"
    files = samples.blackboard_download(HANDINS, comment=fake)
    del files["HW_1_m_quill2_attempt_2026-03-03-21-05-00.txt"]
    entries = {entry.student: entry for entry in gather(store(files)).entries}
    assert list(entries["mquill"].load().files) == ["hw.py"]
    assert outcome(entries["m_quill2"]) == work("other")


@pytest.mark.parametrize(
    "middle",
    [" - Quill Mara 100200300- Mar 3, 2026 1205 AM", "_Mara Quill_3 March 2026 005", " - M - Mar 3, 2026 12_05 AM"],
)
def test_brightspace_variants(tmp_path, middle):
    (entry,) = gather(write_zip(tmp_path / "d.zip", {f"30412-88107{middle}/hw.py": work()})).entries
    assert (entry.student, entry.submitted_at) == ("30412", datetime(2026, 3, 3, 0, 5))


def test_gradescope_groups_share_files(store):
    collection = gather(store(samples.gradescope_download(HANDINS[3:4], {ZOE: [TOM]})))
    assert outcomes(collection) == {ZOE.sid: work("zoe"), TOM.sid: work("zoe")}
    assert {entry.origin["group"] for entry in collection.entries} == {"submission_5550100"}


def test_gradescope_accounts_with_one_id_stay_apart(store):
    handins = [Handin(replace(person, sid="1"), {"hw.py": work()}) for person in (MARA, ZOE, TOM)]
    collection = gather(store(samples.gradescope_download(handins)))
    assert set(outcomes(collection)) == {MARA.email, ZOE.email, TOM.email}


def test_nbgrader_takes_only_this_assignment(tmp_path):
    other = [Handin(person, {"a.py": "def other(): pass"}) for person in (MARA, TOM)]
    files = {
        **samples.nbgrader_tree(HANDINS[:1], "HW"),
        **samples.nbgrader_tree(other, "ps2"),
        "source/HW/a.py": work(),
    }
    write_folder(tmp_path, files)
    for path in (tmp_path, tmp_path / "submitted"):
        assert outcomes(gather(path)) == {"mquill": work("second")}
        assert "`todell` has no folder" in gather(path).notices[0]
    with pytest.raises(AutograderError, match="not clear which"):
        collect([tmp_path], "third", Limits())


def test_a_class(store):
    files = {
        "ana.py": work("ana"),
        "ana.ipynb": notebook("def cost(X):\n    raise NotImplementedError"),
        "ben.lopez.ipynb": notebook(work("ben")),
        "zoë.zip": zipped({"a.py": work("zoe"), "b.py": work("zoe")}),
        "007/src/hw.py": work("bond"),
        "eve.pdf": "%PDF-1.4",
        "fay/.DS_Store": "",
        "gus.zip": "PK\3\4 cut off",
        "README.md": "Hello",
        "roster.csv": "id",
        "results/hw/index.html": "<html>",
    }
    collection = gather(store(files))
    found = outcomes(collection)
    for student, cause in {"eve": "PDF", "fay": "empty", "gus": "cut-off"}.items():
        assert cause in found.pop(student)
    assert found == {"ana": work("ana"), "ben.lopez": work("ben"), "zoë": work("zoe"), "007": work("bond")}
    assert (collection.system, len(collection.notices)) == ("", 3)


@pytest.mark.parametrize(
    "files",
    [
        {"hw.py": work()},
        {"hw.ipynb": notebook(work()), "hw-Copy1.ipynb": notebook(work()), "report.pdf": "%PDF-"},
        {"main.py": work(), "maths.py": "def gradient(): return 1", "data/x.csv": "1"},
        {"ana_hw.py": work(), "ana_hw_v2.py": work(), "ana (1).py": work()},
        {"hw.py": work(), "regresion.py": work(), "selfcheck.py": "", "test_hw.py": ""},
        {"hw.py": work(), **{f"f{n}.txt": "" for n in range(20)}},
    ],
)
def test_one_students_zip_or_folder(store, files):
    assert outcomes(gather(store(files, "ana"))) == {"ana": work()}


@pytest.mark.parametrize(
    "names",
    [["student1", "student2"], ["1", "2"], ["lee.m", "lee.r"], ["ana_hw", "ben_hw"], [f"hw{n}" for n in range(6)]],
)
def test_a_class_under_other_names(store, names):
    assert outcomes(gather(store({f"{name}.py": work(name) for name in names}))) == {name: work(name) for name in names}


@pytest.mark.parametrize("name", ["ana_late", "ana_section_2", "ana_classification"])
def test_a_word_in_its_name_does_not_make_one_student_a_class(store, name):
    files = {"hw.py": work(), "helpers.py": "x = 1", "maths.py": "y = 2"}
    assert outcomes(gather(store(files, name))) == {name: work()}


def test_the_name_settles_a_doubt(store):
    files = {"solution.py": work(1), "skeleton.py": work(2)}
    assert "put `class` in its name" in gather(store(files, "two")).notices[0]
    assert outcomes(gather(store(files, "class_two"))) == {"solution": work(1), "skeleton": work(2)}


def test_paths_as_a_shell_gives_them(tmp_path):
    write_folder(tmp_path, {"ana/hw.py": work("a"), "ben/hw.py": work("b"), "cy/regresion.py": work("c")})
    assert outcomes(gather(*tmp_path.iterdir())) == {"ana": work("a"), "ben": work("b"), "cy": work("c")}
    assert outcomes(gather(*tmp_path.glob("*/hw.py"))) == {"ana": work("a"), "ben": work("b")}
    assert outcomes(gather(tmp_path / "ana/hw.py")) == {"hw": work("a")}
    with pytest.raises(AutograderError, match="Cannot read"):
        gather(tmp_path / "absent.py")


def test_otter_exports_are_never_merged(store):
    names = ["lab_2026_03_04T02_05_07_123456", "lab_2026_03_04T02_05_08_000001", "ana_2026_11_14T02_05_08_000001"]
    files = {f"{name}.zip": zipped({"lab.ipynb": notebook(work(name)), ".OTTER_LOG": "x"}) for name in names}
    assert outcomes(gather(store(files))) == {names[0]: work(names[0]), names[1]: work(names[1]), "ana": work(names[2])}


def test_names_from_a_macos_zip(tmp_path):
    data = zipped({"zoXXX.py": work(), "ben.py": work()}).replace(b"XXX", "e\u0308".encode())
    (tmp_path / "all.zip").write_bytes(data)
    assert set(outcomes(gather(tmp_path / "all.zip"))) == {"zoë", "ben"}


def test_ids_that_differ_in_case_stay_apart(tmp_path):
    found = outcomes(gather(write_zip(tmp_path / "all.zip", {"Ana.py": work(1), "ana.py": work(2), "ben.py": work()})))
    assert len({student.lower() for student in found}) == 3
    assert found["ana"] == work(2)


def test_links_and_pipes_are_never_opened(tmp_path):
    secret = write_folder(tmp_path / "solutions", {"hw.py": work("secret")})
    folder = write_folder(tmp_path / "class", {"ana/hw.py": work("ana")})
    (folder / "ana/more").symlink_to(secret)
    (folder / "ben.py").symlink_to(secret / "hw.py")
    (folder / "cy").symlink_to(secret)
    os.mkfifo(folder / "dee.py")
    collection = gather(folder)
    found = outcomes(collection)
    assert found["ana"] == work("ana")
    assert "link" in found["ben"] and "link" in found["cy"] and "ordinary file" in found["dee"]
    assert "secret" not in repr([entry.load() for entry in collection.entries])


def test_limits_are_per_student(store):
    files = {f"{who}/{name}": work() for who in ("ana", "ben") for name in ("hw.py", "a.txt")}
    files |= {"ana/big.csv": "0" * 2 * MB, "cy.py": "#" * 2 * MB, **{f"dee/{n}.py": "" for n in range(5)}}
    found = outcomes(gather(store(files), file_mb=1, archive_entries=4))
    assert found["ana"] == found["ben"] == work()
    assert "`file_mb`" in found["cy"] and "`archive_entries`" in found["dee"]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_forked_processes_load_at_once(tmp_path):
    files = {f"s{n}.py": work(n) + f"# {os.urandom(20_000).hex()}" for n in range(40)}
    entries = gather(write_zip(tmp_path / "class.zip", files)).entries

    def load_all():
        assert all(
            entry.load().files == {f"{entry.student}.py": files[f"{entry.student}.py"].encode()} for entry in entries
        )

    processes = [multiprocessing.get_context("fork").Process(target=load_all) for _ in range(3)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert (len(entries), [process.exitcode for process in processes]) == (40, [0, 0, 0])
