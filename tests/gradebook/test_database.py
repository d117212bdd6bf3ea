import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from term.plain_grader import RULES, report, run, work

from autograder.gradebook import database
from autograder.gradebook.attempts import add_attempt, counting_attempts
from autograder.gradebook.database import DATABASE_FILE, GradebookError, open_gradebook


def test_a_gradebook_from_a_newer_version_is_refused_and_left_alone(tmp_path):
    with open_gradebook(tmp_path, create=True) as book:
        book.run("PRAGMA user_version = 99")
    before = (tmp_path / DATABASE_FILE).read_bytes()
    with pytest.raises(GradebookError, match="newer"), open_gradebook(tmp_path):
        pass
    assert (tmp_path / DATABASE_FILE).read_bytes() == before


def test_a_migration_runs_once_and_keeps_the_data(tmp_path, monkeypatch):
    with open_gradebook(tmp_path, create=True) as book:
        run(book, work("ana"))
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, ["ALTER TABLE attempts ADD COLUMN extra"]])
    for _ in range(2):
        with open_gradebook(tmp_path) as book:
            assert book.run("SELECT student, extra FROM attempts").fetchall() == [("ana", None)]


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    with open_gradebook(tmp_path, create=True):
        pass
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, ["DROP TABLE decisions", "NOT SQL"]])
        with pytest.raises(GradebookError), open_gradebook(tmp_path):
            pass
    with open_gradebook(tmp_path) as book:
        assert book.value("SELECT COUNT(*) FROM decisions") == 0


def test_a_missing_or_damaged_gradebook_is_explained(tmp_path):
    with pytest.raises(GradebookError, match="autograder grade"), open_gradebook(tmp_path):
        pass
    (tmp_path / DATABASE_FILE).write_text("not a database " * 50)
    with pytest.raises(GradebookError, match="backup"), open_gradebook(tmp_path):
        pass


def test_a_transaction_is_all_or_nothing(book):
    with pytest.raises(sqlite3.IntegrityError), book.transaction():
        add_attempt(book, RULES, work("ana").load())
        book.run("INSERT INTO attempt_files VALUES (77, 'x', 'y')")
    assert counting_attempts(book, "hw") == []


def test_several_writers_at_once_lose_nothing(tmp_path):
    def grade(group):
        with open_gradebook(tmp_path / "out", create=True, durable=False) as book:
            run(book, work("shared"), *(work(f"s{group}_{n}", cost=n % 5) for n in range(15)), regrade_others=False)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(grade, range(4)))
    with open_gradebook(tmp_path / "out") as book:
        assert book.value("PRAGMA integrity_check") == "ok"
        assert book.value("SELECT COUNT(*) FROM attempts") == 61
        assert (book.folder / "hw" / "grades.csv").read_text().count(",graded,") == 61
        assert [report(book, f"s{group}_7")["score"] for group in range(4)] == [7] * 4
