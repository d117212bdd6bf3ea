"""Both roles in Chromium, from the first sign-in to a published grade."""

import hashlib
from pathlib import Path

from browser import chromium, open_page, scrolls_sideways
from lms_samples import MARA, TOM, ZOE, canvas_gradebook
from portal.served import RIGHT, WRONG, read_links, serving

DROP = """code => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([code], "hw.py"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def see(page, text):
    page.get_by_text(text).first.wait_for(timeout=40_000)
    page.wait_for_load_state()
    assert not scrolls_sideways(page), page.url


def upload(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content}


def test_a_term_on_a_phone(course):
    export = upload("canvas.csv", canvas_gradebook([MARA, TOM, ZOE], "Doubling"))
    with (
        chromium() as browser,
        serving(course) as portal,
        open_page(browser, width=390) as teacher,
        open_page(browser, width=390) as student,
    ):
        teacher.goto(portal.first_link())
        teacher.get_by_role("link", name="Upload a roster").click()
        teacher.set_input_files("[type=file]", export)
        teacher.get_by_role("button", name="Upload the roster").click()
        see(teacher, "3 students without a link")
        teacher.get_by_role("button", name="Issue 3 links").click()
        see(teacher, "Save these now")
        with teacher.expect_download() as saved:
            teacher.get_by_text("Download links.csv").click()
        links = read_links(Path(saved.value.path()).read_text(encoding="utf-8-sig"))

        student.goto(links[str(TOM.number)])
        student.get_by_text("Doubling").click()
        student.set_input_files("[type=file]", upload("hw.py", WRONG.encode()))
        student.get_by_role("button", name="Hand in").click()
        see(student, "First, fix")
        see(student, hashlib.sha256(WRONG.encode()).hexdigest())
        student.get_by_role("button", name="Sign out").click()
        see(student, "Personal link")

        student.goto(links[str(MARA.number)])
        student.get_by_text("Doubling").click()
        student.wait_for_load_state()
        student.evaluate(DROP, RIGHT)
        see(student, "Every public check passes")
        assert "GRADED-ONLY" not in student.content()

        portal.settle()
        teacher.goto(f"{portal.address}/class/hw")
        see(teacher, "Núñez-Vale, Zoë")
        teacher.get_by_role("link", name="Written answers").click()
        for done, score in enumerate(("1.5", "0")):
            see(teacher, f"{done} of 2 marked")
            see(teacher, "It keeps <b>sums</b>.")
            teacher.wait_for_function("() => document.activeElement.name === 'score'")
            teacher.keyboard.type(score)
            teacher.keyboard.press("Tab")
            teacher.keyboard.type("Say more.\n")
        see(teacher, "Every answer to")

        teacher.goto(f"{portal.address}/class/hw/student?student={MARA.number}")
        see(teacher, "return x + x")
        teacher.get_by_text("Override a score").click()
        form = teacher.locator("[action*=override]")
        form.locator("select").select_option("choice_sign")
        form.locator("[name=score]").fill("0.5")
        form.locator("[name=reason]").fill("Ambiguous")
        form.get_by_role("button").click()
        see(teacher, "Override of")

        teacher.goto(f"{portal.address}/class/hw/grades")
        teacher.get_by_role("button", name="Publish grades").click()
        see(teacher, "Students see their graded reports")
        student.goto(f"{portal.address}/assignments/hw")
        see(student, "Say more.")
        # 7 + 0.5 + 1.5, less half for lateness.
        assert student.locator(".score").inner_text() == "4.5 / 10"

        teacher.set_input_files("[type=file]", export)
        teacher.get_by_role("button", name="Fill in and publish").click()
        with teacher.expect_download() as saved:
            teacher.get_by_text("Download the grades").click()
        assert "mquill,CS1-A,4.50,4.5," in Path(saved.value.path()).read_text(encoding="utf-8-sig")
