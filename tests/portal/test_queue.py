"""The queue outlives a kill, and an endless loop holds up no one else."""

from portal.served import RIGHT, SETTINGS, Person, read_links, serving
from term.real_course import autograder, grades

LOOPS = "def double(x):\n    while True:\n        pass\n"


def test_a_kill_loses_nothing_and_others_pass_an_endless_loop(course):
    # The loop outlasts the test, so no one can get a report by waiting for it.
    (course / "grading.yaml").write_text(SETTINGS.replace("double: 7", "double: {points: 7, cpu_seconds: 4000}"))
    (course / "roster.csv").write_text("id\nloops\nana\nben\n")
    links = read_links(autograder(course, "links", "--roster", "roster.csv", "--url", "http://127.0.0.1"))
    with serving(course) as portal:
        ana = Person(portal.address, links["ana"])
        assert ana.hand_in(RIGHT).status_code == 201
        portal.process.kill()
    assert portal.rows("SELECT COUNT(*) FROM queue") == [(2,)]

    with serving(course) as portal:
        portal.settle()
        loops, ben = Person(portal.address, links["loops"]), Person(portal.address, links["ben"])
        assert [loops.hand_in(f"{LOOPS}# {n}").status_code for n in range(4)] == [201] * 4
        ben.hand_in(RIGHT)
        assert "PASS  double" in ben.report()
        assert loops.get("/api/assignments/hw/attempts/4").json()["checking"]
    assert grades(course / "results", "hw")["ana"]["score"] == "3.5"
