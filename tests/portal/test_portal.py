"""One running portal, used over HTTP by a made-up class."""

import io
import os
import subprocess
import sys
import zipfile

import pytest
from portal.served import CHECKS, REFERENCE, RIGHT, SETTINGS, WRONG, Person, read_links, serving, until
from term.real_course import autograder, grades

from autograder.portal.app import ROUTERS

IDS = [f"s{number}" for number in range(30)]
SECRET = "GRADED-ONLY"
ROUTES = [(method, route.path) for router in ROUTERS for route in router.routes for method in route.methods]


@pytest.fixture(scope="module")
def portal(course):
    with serving(course) as portal:
        yield portal


@pytest.fixture(scope="module")
def teacher(portal):
    return Person(portal.address, portal.first_link())


@pytest.fixture(scope="module")
def enrol(portal, teacher):
    (portal.root / "roster.csv").write_text("id;name\n" + "".join(f"{id};<i>Made up</i> {id}\n" for id in IDS))
    links = iter(read_links(autograder(portal.root, "links", "--roster", "roster.csv")).items())

    def enrol():
        id, link = next(links)
        person = Person(portal.address, link)
        person.id = id
        return person

    return enrol


@pytest.fixture
def publish(teacher):
    yield lambda: teacher.send_form("/class/hw/publish").raise_for_status()
    teacher.send_form("/class/hw/publish", undo="yes")


def address_of(path, student):
    query = f"student={student}&attempt=1&question=written_why&kind=excusal&role=student&person=nobody"
    return f"{path.format(name='hw', number=1, file='grades.csv')}?{query}"


def all_they_can_read(person):
    paths = [path for method, path in ROUTES if method == "GET" and "handout" not in path]
    paths += [path.replace("{number}", "2") for path in paths if "{number}" in path]
    return "".join(person.get(address_of(path, person.id)).text for path in paths)


def test_every_route_admits_only_the_right_people(portal, teacher, enrol):
    owner, other, stranger = enrol(), enrol(), Person(portal.address)
    owner.hand_in(RIGHT + "# the owner's own\n").raise_for_status()
    portal.settle()
    harmful = ("/sign-out", "/people/links", "/class/{name}/publish")
    for method, path in ROUTES:
        if path == "/sign-in":
            continue
        if path.startswith(("/class", "/people")):
            allowed = [teacher]
        elif path in ("/", "/sign-out") or "handout" in path:
            allowed = [teacher, owner, other]
        else:
            allowed = [owner] if "{number}" in path else [owner, other]
        for person in (stranger, other, owner, teacher):
            address = address_of(path, owner.id)
            if method == "POST" and person in allowed and not path.startswith("/api"):
                assert person.post(address, data={"csrf": "stale"}).status_code == 403, path
                if path in harmful:
                    continue
            reply = person.request(method, address, data={"csrf": person.csrf} if method == "POST" else None)
            refused = reply.status_code in (401, 403, 429) or reply.headers.get("location") == "/sign-in"
            refused |= reply.status_code == 404 and "{number}" in path
            assert refused == (person not in allowed) and reply.status_code < 500, (method, path, reply.status_code)
            assert "frame-ancestors 'none'" in reply.headers["content-security-policy"]
            assert "<i>Made up" not in reply.text or "html" not in reply.headers["content-type"]
            assert person is teacher or "owner&#39;s own" not in reply.text


def test_what_a_student_reads_does_not_depend_on_the_graded_result(portal, teacher, enrol):
    student = enrol()
    student.hand_in(RIGHT)
    portal.settle()
    before = all_they_can_read(student)
    assert SECRET not in before and SECRET in teacher.get(f"/class/hw/student?student={student.id}").text
    teacher.send_form(f"/class/hw/override?student={student.id}", score="3", reason="why").raise_for_status()
    assert all_they_can_read(student) == before
    portal.rows(
        "DELETE FROM results WHERE kind = 'graded' AND attempt IN (SELECT id FROM attempts WHERE student = ?)",
        student.id,
    )
    assert all_they_can_read(student) == before


def test_publishing_covers_neither_an_extension_nor_a_later_attempt(portal, teacher, enrol, publish):
    student = enrol()
    student.hand_in(RIGHT)
    portal.settle()
    publish()
    assert SECRET in all_they_can_read(student)
    assert student.hand_in(WRONG).status_code == 409

    page = teacher.send_form(f"/class/hw/extension?student={student.id}", deadline="2999-01-01", reason="ill")
    assert "opened their graded report" in page.text
    assert SECRET not in all_they_can_read(student)
    assert student.hand_in(WRONG).status_code == 201
    portal.settle()
    assert SECRET not in all_they_can_read(student)
    autograder(portal.root, "extend", "hw", student.id, "2020-02-01", "--reason", "over")
    assert SECRET not in all_they_can_read(student)
    publish()
    assert SECRET in all_they_can_read(student)


def test_limits_are_refused_with_their_reason_and_a_repeat_uses_no_attempt(portal, enrol):
    student = enrol()
    assert "limit of 1 MB" in student.hand_in("#" * (2**20 + 1)).json()["error"]
    assert "is empty" in student.hand_in("").json()["error"]
    assert "cannot be a file" in student.hand_in(RIGHT, "..").json()["error"]
    assert [student.hand_in(f"{RIGHT}# {n}").json()["attempt"] for n in (1, 1, 2, 3, 4)] == [1, 1, 2, 3, 4]
    assert "all 4 attempts" in student.hand_in(RIGHT).json()["error"]
    assert portal.rows("SELECT COUNT(*) FROM attempts WHERE student = ?", student.id) == [(4,)]


def test_a_broken_or_unmeasured_upload_stores_nothing(portal, enrol):
    student, headers = enrol(), {"Content-Type": "multipart/form-data; boundary=b"}
    start = b'--b\r\nContent-Disposition: form-data; name="files"; filename="hw.py"\r\n\r\n'
    for body, status in ((b"not a form", 400), (start + b"cut short", 400), (iter([start, b"#" * 1_200_000]), 413)):
        assert student.post("/api/assignments/hw/attempts", content=body, headers=headers).status_code == status
    assert not portal.rows("SELECT 1 FROM attempts WHERE student = ?", student.id)


def test_a_wrong_kind_of_file_is_explained(enrol):
    student = enrol()
    student.hand_in("%PDF-1.7", "work.pdf")
    assert "could not be read" in student.report() and "File unreadable" in student.get("/").text


def test_links_are_hashed_unlogged_revocable_and_throttled(portal, teacher, enrol):
    student, stranger = enrol(), Person(portal.address)
    stored = b"".join(path.read_bytes() for path in (portal.root / "results").iterdir() if path.is_file())
    for secret in (student.token, teacher.token, student.cookies["session"]):
        assert secret.encode() not in stored and secret not in portal.log
    codes = [stranger.post("/sign-in", data={"link": "wrong"}).status_code for _ in range(22)]
    assert set(codes) == {401, 429}
    signed = stranger.post("/sign-in", data={"link": student.link}, headers={"X-Forwarded-Proto": "https"})
    assert all(word in signed.headers["set-cookie"] for word in ("__Host-", "HttpOnly", "Secure", "SameSite=lax"))
    foreign = stranger.post("/sign-in", data={"link": student.link}, headers={"Sec-Fetch-Site": "cross-site"})
    assert foreign.status_code == 403
    autograder(portal.root, "links", student.id, "--revoke")
    assert student.get("/").headers["location"] == "/sign-in" and student.hand_in(RIGHT).is_client_error


def test_a_roster_that_would_share_a_link_is_refused(teacher, enrol):
    reply = teacher.send_form("/people/roster", {"file": ("class.csv", b"name\nAna Lee\nAna Lee\n")})
    assert "several people go by" in reply.text and IDS[-1] in teacher.get("/people").text


def test_a_slip_in_the_course_loses_no_upload_and_a_regrade_waits_for_acceptance(portal, teacher, enrol, publish):
    student, checks = enrol(), portal.root / "assignments/hw/checks.py"
    portal.settle()
    checks.write_text("raise ValueError('PRIVATE')")
    (portal.root / "grading.yaml").write_text("seed: [")
    assert student.hand_in(RIGHT).status_code == 201
    until(lambda: "uploads are waiting" in teacher.get("/class").text)
    assert "not valid YAML" in teacher.get("/class").text and "PRIVATE" not in all_they_can_read(student)
    checks.write_text(CHECKS)
    (portal.root / "grading.yaml").write_text(SETTINGS)
    portal.settle()
    publish()

    (portal.root / "grading.yaml").write_text(SETTINGS.replace("double: 7", "double: 9"))
    teacher.send_form("/class/hw/regrade")
    portal.settle()
    assert "<b>3.5</b> / 8" in student.get("/").text
    teacher.send_form("/class/hw/accept").raise_for_status()
    assert "<b>4.5</b> / 10" in student.get("/").text
    teacher.get("/class/hw/files/grades.csv").raise_for_status()
    assert grades(portal.root / "results", "hw")[student.id]["score"] == "4.5"


@pytest.fixture
def handout(enrol, tmp_path):
    student = enrol()
    zipfile.ZipFile(io.BytesIO(student.get("/assignments/hw/handout.zip").content)).extractall(tmp_path)
    assert not any(REFERENCE.encode() in path.read_bytes() for path in tmp_path.glob("*.*"))
    (tmp_path / "hw.py").write_text(RIGHT)
    return student


def test_submit_from_a_terminal_needs_only_the_standard_library(handout, tmp_path):
    def submit(*arguments):
        environment = os.environ | {"AUTOGRADER_LINK": handout.link, "no_proxy": "127.0.0.1"}
        command = [sys.executable, "-S", "submit.py", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=environment, input="", capture_output=True, text=True)
        assert handout.token not in done.stdout + done.stderr and "Traceback" not in done.stderr
        return done.returncode, done.stdout + done.stderr

    code, output = submit()
    assert code == 0 and "Receipt: attempt 1" in output and "PASS  double" in output
    (tmp_path / "hw.py").write_text(f"# {handout.link}")
    for arguments, reason in (((), "holds your personal link"), ((handout.link,), "only when"), (("no.py",), "no.py")):
        code, output = submit(*arguments)
        assert code == 1 and "NOT handed in" in output and reason in output


def test_submit_from_a_notebook_keeps_the_link_out_of_its_output(handout, tmp_path):
    manager = pytest.importorskip("jupyter_client.manager", reason="Jupyter is not installed")
    kernel, client = manager.start_new_kernel(cwd=tmp_path, env=os.environ | {"no_proxy": "127.0.0.1"})
    asked, outputs = [], []

    def answer(request):
        asked.append(request["content"]["password"])
        client.input(handout.link)

    try:
        cell = "import submit; submit.submit()"
        client.execute_interactive(cell, allow_stdin=True, stdin_hook=answer, output_hook=outputs.append, timeout=90)
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    assert asked == [True] and "Receipt: attempt 1" in str(outputs) and handout.token not in str(outputs)


def test_a_second_portal_on_the_same_gradebook_is_refused(portal):
    assert "already running" in autograder(portal.root, "serve", "--port", "0", succeeds=False)
