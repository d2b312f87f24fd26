"""A lesson's self-check, lifted out of its page."""

import re

import pytest
from rendered import LESSONS, ROOT, soup

from coursekit.exams.programs import convert
from coursekit.exams.self_checks import read_self_checks

LESSON = """---
title: Sums
---

```{python}
#| label: fig-first
# not a heading

from regcourse.page import num
total = 1200 + 34
```

::: {#fig-second}
A caption.
:::

::: {.question}
PROMPT

- [ ] No.

  See [the lecture](regularization.qmd) and @hoerl1970.

- [x] Yes.

  It is in @fig-second and [an exercise](#sec-exercises).^[Try it.]
:::

::: {.question}
Why?

::: {.answer}
Because.
:::
:::
"""


@pytest.fixture(scope="module")
def groups():
    return read_self_checks(ROOT, [ROOT / f"{lesson}.qmd" for lesson in LESSONS])


def read(folder, text, site=None):
    (folder / "sums.qmd").write_text(text, encoding="utf-8")
    (group,) = read_self_checks(ROOT, [folder / "sums.qmd"], site)
    (question,) = group.questions
    return question


def test_references_to_the_page_are_spelt_out(tmp_path):
    wrong, right = read(tmp_path, LESSON).options
    assert (wrong.is_right, right.is_right) == (False, True)
    assert wrong.feedback.startswith("See the lecture and Hoerl and Kennard (1970).")
    assert right.feedback.strip() == (
        "It is in Figure 2 of the lesson and an exercise of the lesson. (Try it.)"
    )


def test_a_question_names_its_lesson_and_links_to_it(tmp_path):
    text = read(tmp_path, LESSON, "https://example.edu/c/").text
    assert text.startswith("*From the lesson “[Sums](https://example.edu/c/lectures/sums.html)”.*")


def test_no_self_check_points_up_or_down_a_page_that_a_quiz_lacks(groups):
    thing = r"(?:exercise|figure|table|section|example|code|cell)s?\b"
    pointer = rf"(?i){thing} (?:above|below)|this page|\bexercise(?! of the lesson)"
    assert re.findall(pointer, str(groups)) == []


def test_figures_tables_and_equations_have_the_numbers_that_the_site_shows(groups):
    named = re.findall(r"(?:Figure|Table|Equation) \d+(?= of the lesson)", str(groups))
    links = (
        link for lesson in LESSONS for link in soup(lesson).select(":has(> .option) .quarto-xref")
    )
    shown = [" ".join(link.text.split()) for link in links]
    assert named == shown != []


def test_computed_values_are_filled_in(tmp_path):
    prompt = "Is it `{python} num(total)`, so that $x = `{python} num(total / 1000, 2)`$?"
    question = read(tmp_path, LESSON.replace("PROMPT", prompt))
    assert question.text.strip() == "*From the lesson “Sums”.*\n\nIs it 1,234, so that $x = 1.23$?"
    assert [path.name for path in tmp_path.iterdir()] == ["sums.qmd"]


def test_a_malformed_question_is_named(tmp_path):
    with pytest.raises(RuntimeError, match=r"sums.qmd: Self-check 1 .* exactly one option"):
        read(tmp_path, LESSON.replace("[ ]", "[x]"))


def test_norms_and_thousands_are_not_spaced_as_relations_and_lists():
    (typst,) = convert([r"$\|x\|_1 + |y| = 30{,}000$"], "typst").values()
    assert typst.strip() == '$lr(bar.v.double x bar.v.double)_1 + lr(|y|) = upright("30,000")$'
