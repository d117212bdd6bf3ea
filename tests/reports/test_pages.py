"""Both pages, in Chromium."""

import pytest
from browser import chromium, open_page, scrolls_sideways
from reports.samples import NAMES, blank, class_grades, result_of, right, typical, with_text, wrong

from autograder.model.grade import Grade, Mark
from autograder.reports.overview import class_page, summarise
from autograder.reports.student import student_report

MARKUP = "\"'></pre></title></svg><img src=x onerror=alert(1)><script>alert(1)</script>&amp;`<u>`"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def show(browser, tmp_path):
    def load(html):
        file = tmp_path / "page.html"
        file.write_text(html, encoding="utf-8")
        page.goto(file.as_uri())
        return page

    with open_page(browser) as page:
        yield load


def both_pages(text):
    grade = Grade(with_text(text), 0, 1, text, marks={text: Mark(0, text)}, remarks=[text], flags=[text])
    return student_report(grade), class_page(text, [summarise(text, grade)], missing=[text], notices=[text])


def column(page, number):
    return page.locator(f"tbody tr > :nth-child({number})").all_inner_texts()


def test_the_report_leads_with_the_score_and_what_to_fix(show):
    page = show(student_report(Grade.of(typical())))
    assert page.inner_text(".score").startswith("18 / 20")
    assert page.locator(".lead code").all_inner_texts() == ["gradient", "len(y)", "gradient_descent"]
    assert "right, once gradient is fixed" in page.inner_text("#exercise-gradient_descent")
    assert "NameError at cell 9, line 3" in page.inner_text("#exercise-mae")
    assert page.locator("mfrac").bounding_box()["height"] > 25
    assert page.locator(".plot svg svg .actual").bounding_box()["height"] > 50


def test_one_counterexample_is_open_and_the_rest_unfold(show):
    page = show(student_report(Grade.of(result_of(right("cost"), wrong("gradient")))))
    assert page.locator("#exercise-cost .checks").is_hidden()
    assert page.locator(".case:visible").count() == 1
    page.click(".example:not([open]) summary")
    assert page.locator(".case:visible").count() == 2


def test_many_blanks_share_a_line(show):
    page = show(student_report(Grade.of(result_of(*map(blank, NAMES)))))
    assert page.inner_text(".lead") == "Start with add_intercept"
    assert page.locator(".exercise").count() == 2


def test_a_pending_answer_has_no_score_until_it_is_marked(show):
    pending = show(student_report(Grade.of(typical()))).inner_text(".written")
    assert "not marked yet" in pending
    assert "0" not in pending
    marked = show(student_report(Grade(typical(), 19.5, 22, marks={"residuals": Mark(1.5, "Say why.")})))
    assert "1.5 / 2" in marked.inner_text(".written")
    assert "Say why." in marked.inner_text(".written")


def test_overrides_and_remarks_are_shown_but_flags_are_not(show):
    grade = Grade(typical(), 17, 20, marks={"gradient": Mark(2, "Agreed.")}, remarks=["A day late."], flags=["Copied?"])
    page = show(student_report(grade))
    assert page.inner_text("#exercise-gradient > summary .points") == "2 / 2"
    assert page.inner_text(".lead h2") == "First, fix mae"
    assert "A day late." in page.inner_text("main")
    assert "Copied?" not in page.content()


@pytest.mark.parametrize(
    ("grade", "words"),
    [
        (Grade(typical(), None, 20, excused=True), "Excused"),
        (Grade.of(result_of(status="unreadable", problem="The notebook is cut short.")), "The notebook is cut short."),
        (Grade.of(result_of(status="grader_fault")), "No score yet"),
        (Grade.of(result_of(right("cost"), public=True)), "not your grade"),
        (Grade.of(result_of(right("cost"))), "Every check passes"),
    ],
)
def test_each_standing_is_named(show, grade, words):
    assert words in show(student_report(grade)).inner_text("main")


def test_markup_shows_as_text(show):
    for html, scripts in zip(both_pages(MARKUP + "\x00\udc80"), (0, 1), strict=True):
        page = show(html)
        assert page.locator("img, u, [onerror], [style]").count() == 0
        assert page.locator("script").count() == scripts
        assert page.inner_text("h1") == MARKUP + "\\x00\\udc80"


def test_both_pages_fit_a_phone_even_with_long_words(show):
    usual = student_report(Grade.of(typical())), class_page("A", [summarise(*each) for each in class_grades(20)])
    for html in (*usual, *both_pages("w" * 300)):
        page = show(html)
        page.set_viewport_size({"width": 320, "height": 640})
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert not scrolls_sideways(page)


def test_dark_mode_is_for_screens_and_outcomes_need_no_colour(show):
    page = show(student_report(Grade.of(typical())))
    paper = "getComputedStyle(document.body).backgroundColor"
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(paper) == "rgb(20, 23, 28)"
    page.emulate_media(media="print")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    signs = page.locator("#exercise-gradient .checks .sign")
    shapes = signs.evaluate_all("signs => signs.map(sign => getComputedStyle(sign, '::before').content[1])")
    assert "".join(shapes) == "✗✓✓✗"


def test_the_table_sorts_by_number_with_no_score_last(show):
    scores = {"ana": 9, "bo": None, "cy": 10, "di": 0}
    page = show(class_page("A", [summarise(name, Grade(result_of(), score, 10)) for name, score in scores.items()]))
    page.click("th:has-text('Score')")
    assert column(page, 1) == ["di", "ana", "cy", "bo"]
    page.click("th:has-text('Score')")
    assert column(page, 1) == ["cy", "ana", "di", "bo"]


def test_search_finds_names_states_and_mistakes(show):
    rows = [summarise("ana", Grade.of(typical())), summarise("jn", Grade(result_of(), 0, 1, "José Núñez"))]
    page = show(class_page("A", rows, missing=["zed"]))
    for words, found in {"nunez JOSE": ["jn José Núñez"], "missing": ["zed"], "division": ["ana"], "qq": []}.items():
        page.fill("input", words)
        assert column(page, 1) == found


def test_a_class_of_3000_is_searched_whole_and_laid_out_in_part(show):
    page = show(class_page("A", [summarise(*each) for each in class_grades(3000)]))
    assert page.inner_text("output") == "Showing 100 of 3000"
    page.click("#more")
    assert page.locator("tbody tr").count() == 200
    page.click("th:has-text('Student')")
    assert page.locator("tbody th").first.inner_text() == "s2999"
    page.fill("input", "s1500")
    assert page.get_attribute("tbody a", "href") == "reports/s1500.html"
