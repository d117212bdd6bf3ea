from datetime import UTC, datetime

import pytest

from autograder.course.course import find_course
from autograder.model.errors import CourseError

SOUND = "seed: 7\ntimezone: Europe/Berlin\nassignments:\n  hw:\n    exercises: {f: 1}\n"


def course_from(tmp_path, text, encoding="utf-8"):
    (tmp_path / "grading.yaml").write_bytes(text.encode(encoding))
    return find_course(tmp_path)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (SOUND + "limits: {cpu_second: 3}", "`limits.cpu_second` is not a setting. Did you mean `cpu_seconds`?"),
        (SOUND + "limits: {memory_mb: lots}", "`limits.memory_mb` holds 'lots'. Allowed: a whole number"),
        (SOUND + "limits: {cpu_seconds: 0}", "`limits.cpu_seconds` holds 0.0. Allowed: a number above 0"),
        (SOUND + "feedback: all", "`feedback` holds 'all'. Allowed: checks, full, hints, score"),
        (SOUND + "packages: numpy", "`packages` holds 'numpy'. Allowed: a list"),
        (SOUND + "late: {percent_per_day: 150}", "`late.percent_per_day` holds '150'. Allowed: a number, at least 0"),
        (SOUND + "    due: 01/02/2027", "`assignments.hw.due` holds '01/02/2027'. Allowed: a date as"),
        (SOUND + "seed: 8", "`seed` is given twice"),
        (SOUND.replace("f: 1", "f: -1"), "`assignments.hw.exercises.f` holds '-1'. Allowed: a number, above 0"),
        (SOUND.replace("f: 1", "f: nan"), "`assignments.hw.exercises.f` holds 'nan'"),
        (SOUND.replace("f: 1", "f: 1,5"), "`assignments.hw.exercises.5`"),
        (SOUND.replace("f: 1", "f: {point: 1}"), "`assignments.hw.exercises.f.point` is not a setting"),
        (SOUND.replace("seed: 7", ""), "`seed` is missing"),
        (SOUND.replace("Berlin", "Atlantis"), "`timezone` holds 'Europe/Atlantis'"),
        (SOUND.replace("timezone: Europe/Berlin", "") + "    due: 2027-03-01", "needs `timezone`"),
        (SOUND.replace("hw:", "../hw:"), "a name of letters"),
        ("seed: [", "not valid YAML"),
        ("", "`seed` is missing"),
    ],
)
def test_a_mistake_is_reported_with_its_key_and_what_is_allowed(tmp_path, text, said):
    with pytest.raises(CourseError) as raised:
        course_from(tmp_path, text)
    assert said in str(raised.value)


@pytest.mark.parametrize(
    "due", ["2027-03-01 17:00", "2027/3/1 17:00:00", "2027-03-01T16:00Z", "'2027-03-01 18:00 +02:00'"]
)
def test_a_deadline_may_be_spelt_in_several_ways(tmp_path, due):
    assert course_from(tmp_path, f"{SOUND}    due: {due}").assignment("hw").due == datetime(2027, 3, 1, 16, tzinfo=UTC)


def test_a_date_alone_means_the_end_of_that_day(tmp_path):
    due = course_from(tmp_path, f"{SOUND}    due: 2027-03-01").assignment("hw").due
    assert (due.day, due.hour, due.minute) == (1, 23, 59)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    assert course_from(tmp_path, SOUND.replace("\n", "\r\n"), encoding) == course_from(tmp_path, SOUND)


def test_the_course_is_found_from_a_folder_inside_it(tmp_path, monkeypatch):
    course = course_from(tmp_path, SOUND)
    (tmp_path / "a/b").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "a/b")
    assert find_course() == course
