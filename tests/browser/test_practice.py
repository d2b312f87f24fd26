"""The practice page, used as a student would use it."""

import json

import pytest
from in_browser import MEASURE_FIGURES, axe_violations, faults, find, press, switch_theme, wait_for
from rendered import SITE
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from coursekit.bank import TEMPLATES
from coursekit.site.browser import visit

PAGE = "recap/practice"
BY_TITLE = {template.title: template for template in TEMPLATES}
# Shows every draw in turn, by the page's own button, and measures it.
EVERY_DRAW = """const measure = () => { %s };
return (async () => {
  const found = [];
  for (const version of practiceDraws[arguments[0]].keys()) {
    document.querySelector("#practice-working").open = true;
    const card = document.querySelector("#practice-problem");
    if (card.scrollWidth > card.clientWidth) found.push(`${version} is too wide`);
    if (/[$\\\\`]/.test(card.innerText)) found.push(`${version} shows markup`);
    for (const { faults, smallest } of measure()) {
      found.push(...faults, ...(smallest < 11 ? [`${version} has ${smallest} px text`] : []));
    }
    document.querySelector("#practice-again").click();
    await new Promise((done) => setTimeout(done));
  }
  return found;
})()"""


class Student:
    def __init__(self, browser):
        self.browser = browser

    def part(self, name):
        return find(self.browser, f"#practice-{name}")

    def wait(self, turn=1):
        shown = "!document.querySelector('#practice-problem').hidden"
        wait_for(self.browser, f"return practiceRecord.place.read().turn >= {turn} && {shown}")

    def then_wait(self, action):
        turn = self.browser.execute_script("return practiceRecord.place.read().turn")
        action()
        self.wait(turn + 1)

    def click(self, element):
        self.browser.execute_script(
            "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", element
        )
        element.click()

    def go(self, button):
        self.then_wait(lambda: self.click(self.part(button)))

    def choose_topic(self, title):
        self.then_wait(lambda: Select(self.part("topic")).select_by_visible_text(title))

    def open(self, name):
        self.browser.execute_script("practiceRecord.place.write({ name: arguments[0] })", name)
        self.reload()

    def reload(self):
        self.browser.refresh()
        self.wait()

    @property
    def draw(self):
        version = int(self.part("place").text.split()[-3])
        return BY_TITLE[self.part("title").text].published[version - 1]

    def answer(self, answer):
        if choices := self.draw.choices:
            self.click(self.browser.find_elements("name", "choice")[choices.index(answer)])
            self.click(self.part("form button"))
        else:
            self.part("number").clear()
            typed = answer if isinstance(answer, str) else f"{float(answer):.3g}"
            self.part("number").send_keys(typed, Keys.ENTER)
        return self.part("verdict").text


def arrive(browser, page, width=1280):
    visit(browser, page, width, 740)
    (student := Student(browser)).wait()
    browser.execute_script("localStorage.clear(); sessionStorage.clear()")
    student.reload()
    return student


@pytest.fixture
def student(browser, address):
    return arrive(browser, f"{address}{PAGE}.html")


@pytest.fixture(params=["served", "from a file"])
def student_anywhere(request, browser, address):
    root = address if request.param == "served" else f"{SITE.as_uri()}/"
    return arrive(browser, f"{root}{PAGE}.html")


def test_a_mistake_is_named_and_back_returns_from_the_lesson_to_it(student_anywhere):
    student, browser = student_anywhere, student_anywhere.browser
    student.open("soft-threshold")
    draw = student.draw
    verdict = student.answer(draw.mistakes[3].answer)
    assert verdict.startswith("Not quite. You used ridge’s formula.")
    student.click(student.part("working summary"))
    student.click(student.part("working a"))
    wait_for(browser, "return location.href.endsWith('lectures/regularization.html#sec-threshold')")
    browser.back()
    student.wait()
    for _ in range(2):
        assert (student.draw, student.part("verdict").text) == (draw, verdict)
        student.reload()
    assert student.answer("77") == "Not quite. Try again, or open the working."
    assert student.answer(draw.answer) == "Correct."
    assert "The lasso (1)" in student.part("missed").text
    assert faults(browser) == []


def test_what_went_wrong_comes_back_on_a_later_visit_until_it_goes_right(student_anywhere):
    student = student_anywhere
    missed = student.draw
    student.answer(missed.mistakes[0].answer)
    student.browser.execute_script("sessionStorage.clear()")
    student.reload()
    assert missed.template.topic.title in student.part("missed").text
    student.go("next")
    student.go("next")
    assert student.draw.template is missed.template and student.draw != missed
    assert student.answer(student.draw.answer) == "Correct."
    assert not student.part("missed").is_displayed()


def test_looking_first_counts_as_a_miss_and_misses_can_be_practised_or_forgotten(student):
    looked_at = set()
    for _ in range(2):
        looked_at.add(student.draw.template)
        student.click(student.part("working summary"))
        wait_for(student.browser, "return practiceRecord.place.read().tried")
        student.go("next")
    student.answer(student.draw.answer)
    student.click(student.part("working summary"))
    for button in ("revisit", "next", "next"):
        student.go(button)
        assert student.draw.template in looked_at
    student.click(student.part("forget"))
    student.go("next")
    assert Select(student.part("topic")).first_selected_option.text == "The main lecture, mixed"
    assert not student.part("missed").is_displayed()


def test_a_topic_serves_all_its_problems_before_any_twice(student):
    student.choose_topic("Libraries and books")
    seen = []
    for _ in range(3):
        seen.append(student.draw.template)
        student.go("next")
    assert set(seen) == set(seen[0].topic.templates)
    before = student.draw
    student.go("again")
    assert student.draw.template is before.template and student.draw != before


@pytest.mark.parametrize("name", ["shrink", "read-path"])
def test_it_works_by_keyboard(student, name):
    student.open(name)
    student.part("again").send_keys(Keys.ENTER)
    student.wait(2)
    draw = student.draw
    if draw.choices:
        keys = [Keys.SPACE, *[Keys.DOWN] * draw.choices.index(draw.answer), Keys.TAB, Keys.ENTER]
    else:
        keys = [str(float(draw.answer)), Keys.ENTER, Keys.TAB]
    press(student.browser, Keys.TAB, *keys)
    assert student.part("verdict").text == "Correct."
    student.then_wait(lambda: press(student.browser, Keys.TAB, Keys.TAB, Keys.ENTER))
    assert student.browser.switch_to.active_element == student.part("title")
    assert student.draw.template is not draw.template


READINGS = {
    (0.5,): ["0.5", ".5", "0,5", ",5", "1/2", " 1 / 2 ", "+0.50", "50%", "5e-1", "0,500", "1,5/3"],
    (-0.25,): ["-0.25", "−0,25", "– .25", "-1/4", "1/-4", "-2.5 × 10^-1"],
    (25_000,): ["25000", "25 000", "25,000.0", "2.5E4", "25000."],
    (2_500_000,): ["2,500,000"],
    (1250, 1.25): ["1,250"],
    (): ["", "-", ".", "abc", "1/0", "1/2/3", "1 1/2", "1.2.3", "1, 2", "0x10", "1e999", "<b>1"],
}


def test_a_number_can_be_typed_in_any_usual_way(student):
    for meaning, spellings in READINGS.items():
        read = student.browser.execute_script(
            "return arguments[0].map(practiceMarking.readings)", spellings
        )
        assert read == [list(meaning)] * len(spellings), spellings


def test_what_is_not_yet_an_answer_does_not_count(student):
    student.open("cost-threshold")
    assert student.answer("<b>soon</b>").startswith("Type one number")
    student.open("find-leak")
    student.click(student.part("form button"))
    assert student.part("verdict").text == "Choose an answer first."
    assert not student.part("missed").is_displayed()
    rounded = "return practiceMarking.mark(arguments[0], '0.13').result"
    draw = {"choices": [], "answer": 0.125, "tolerance": 0.0005, "mistakes": []}
    assert student.browser.execute_script(rounded, draw) == "rounded"


def test_every_published_answer_and_mistake_gets_its_verdict(student):
    mark = """return arguments[1].map(([version, typed]) => {
        const draw = practiceDraws[arguments[0]][version];
        const { result, mistake } = practiceMarking.mark(draw, typed);
        return [result, draw.mistakes.indexOf(mistake)];
    })"""
    for script in SITE.glob("site_libs/quarto-contrib/practice/draws-*.js"):
        student.browser.execute_script(script.read_text(encoding="utf-8"))
    for template in TEMPLATES:
        tries, expected = [], []
        for version, draw in enumerate(template.published):
            for position, answer in enumerate(
                [draw.answer, *(m.answer for m in draw.mistakes)], -1
            ):
                if draw.choices:
                    spellings = [str(draw.choices.index(answer))]
                else:
                    spellings = [str(answer), f"{float(answer):.3g}".replace(".", ",")]
                tries += [[version, typed] for typed in spellings]
                expected += [["wrong" if position >= 0 else "right", position]] * len(spellings)
        assert student.browser.execute_script(mark, template.name, tries) == expected, template


def test_every_draw_fits_a_phone(browser, address):
    student = arrive(browser, f"{address}{PAGE}.html", 360)
    for template in TEMPLATES:
        student.open(template.name)
        assert browser.execute_script(EVERY_DRAW % MEASURE_FIGURES, template.name) == [], template
    assert faults(browser) == []


@pytest.mark.parametrize("name", ["read-path", "one-standard-error"])
def test_a_marked_problem_is_accessible_in_both_themes(student, name):
    student.open(name)
    student.answer(student.draw.mistakes[0].answer)
    student.click(student.part("working summary"))
    for _theme in range(2):
        switch_theme(student.browser)
        assert axe_violations(student.browser) == []


def test_it_works_when_storage_is_damaged_or_refused(student):
    student.browser.execute_script("""for (const storage of [localStorage, sessionStorage])
        for (const key of Object.keys(storage)) if (/^practice/.test(key)) storage[key] = '{a'""")
    student.reload()
    student.browser.execute_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    missed = student.draw
    student.answer(missed.mistakes[0].answer)
    student.go("revisit")
    assert student.draw.template is missed.template
    assert faults(student.browser) == []


def test_a_problem_that_fails_to_load_says_so_and_can_be_asked_for_again(student):
    student.browser.execute_script("""document.head.append = (script) => {
        delete document.head.append;
        script.onerror();
    }""")
    before = student.draw
    student.click(student.part("next"))
    assert "did not load" in student.part("failure").text and student.draw == before
    student.go("next")
    assert student.part("failure").text == "" and student.draw != before


def test_a_first_visit_fetches_one_problem_and_search_reads_none(student):
    fetched = "return performance.getEntriesByType('resource').map((entry) => entry.name)"
    assert sum("/draws-" in name for name in student.browser.execute_script(fetched)) == 1
    records = json.loads((SITE / f"{PAGE}.search.json").read_text(encoding="utf-8"))
    assert 0 < sum(len(record["text"] + record["more"]) for record in records) < 3000
