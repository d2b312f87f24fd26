import numpy as np
import pandas as pd
import pytest

from regcourse.page import ClaimError, claim, listing, num, pct, plain, sig, table, vector


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (num(np.int64(1460)), "1,460"),
        (num(np.float64(-0.5283), 3), "−0.528"),
        (num(-0.0001, 2), "0.00"),
        (sig(56.234), "56.2"),
        (sig(999.9), "1,000"),
        (sig(1.21077e8, 4), "1.211 × 10⁸"),
        (sig(-3e-7, 1), "−3 × 10⁻⁷"),
        (pct(0.756), "76%"),
        (vector([-3.4, 2.0]), "(−3.4, 2)"),
        (listing("abc"), "a, b and c"),
        (plain("<b>*x*"), r"\<b\>\*x\*"),
    ],
)
def test_formats(shown, expected):
    assert shown._repr_markdown_() == expected


def test_a_result_that_is_not_a_number_is_never_printed():
    with pytest.raises(ValueError, match="nan"):
        num(np.nan)


def test_a_table_formats_by_column():
    frame = pd.DataFrame({"n": [1200], "r": [-0.256]}, index=pd.Index(["a"], name="Row"))
    assert table(frame, {"r": 1}).splitlines()[-1] == "| a | 1,200 | −0.3 |"


def test_formatted_numbers_align_right_and_words_left():
    frame = pd.DataFrame({"n": ["**−0.5**", "1,200%"], "w": ["1", "two"]}).rename_axis("Row")
    assert [rule.strip()[-1] for rule in table(frame).splitlines()[1].split("|")[2:4]] == [":", "-"]


def test_a_false_claim_is_quoted():
    with pytest.raises(ClaimError, match="ridge wins"):
        claim("ridge wins", np.False_)


def test_a_claim_needs_a_real_condition():
    with pytest.raises(TypeError):
        claim("ridge wins", [False])
