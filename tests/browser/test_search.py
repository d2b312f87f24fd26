import json
import re

import pytest
from in_browser import axe_violations, faults, find, press, wait_for
from rendered import DECK, LECTURE, PAGES, SITE
from selenium.webdriver import Keys

from coursekit.site.browser import visit

# What a student might type, and the sections of lectures/ that answer it.
QUERIES = {
    "glmnet ridge": "conventions#sec-glmnet",
    "lasso p-values": "trusting-a-short-list#sec-p-values",
    "condition number": "regularization#sec-condition",
    "number condition": "regularization#sec-condition",
    "variance inflation factor": "regularization#sec-longley",
    "VIF": "regularization#sec-longley",
    "multicollinearity": "regularization#sec-collinearity",
    "why does the lasso set coefficients to zero": "regularization#sec-(diamond|threshold|lasso)",
    "soft thresholding": "regularization#sec-threshold",
    "ridge closed form": "regularization#sec-ridge",
    "should I standardise": "regularization#sec-(standardize|scaling)",
    "how to choose the penalty": "regularization#sec-choose",
    "what is lambda": "conventions#sec-books",
    "lambda.1se": "conventions#sec-lambda-1se",
    "one standard error rule": "trusting-a-short-list#sec-one-se",
    "sklearn alpha": "conventions#sec-(sklearn|formulas)",
    "LogisticRegression C": "conventions#sec-(logistic|c-inverse|versions)",
    "normalize=True": "conventions#sec-normalize",
    "bias variance tradeoff": "generalization#sec-bias-variance",
    "overfitting": "generalization#sec-overfitting",
    "k-fold cross validation": "generalization#sec-k-fold",
    "data leakage scaler": "(trusting-a-short-list#sec-leak|regularization#sec-standardize)",
    "nested cv": "trusting-a-short-list#sec-nested",
    "perfect separation": "logistic-regression#sec-separation",
    "odds ratio": "logistic-regression#sec-(odds|admissions)",
    "l1_ratio": "elastic-net#sec-(definition|tuning)",
    "coordinate decent": "from-scratch#sec-descent",
    "normal equations": "linear-regression#sec-normal-equations",
    "degrees of freedom": "svd#sec-freedom",
    "weight decay adam": "svd#sec-weight-decay",
    "missing values": "a-real-table#sec-missing",
    "one hot encoding": "a-real-table#sec-categories",
    "GroupKFold": "a-real-table#sec-groups",
    "choose a threshold": "decisions#sec-threshold",
    "AIC BIC": "rivals#sec-criteria",
    "PCR vs PLS": "rivals#sec-components",
    "bayesian ridge": "priors#sec-(normal|marginal)",
    "convergence warning": "from-scratch#sec-(optimality|agreement)",
}
HITS = """return [...document.querySelectorAll("#search a")].map((link) => link.href)"""
LOADED = """return [...document.scripts].map((s) => s.src).filter((s) => /search/.test(s)).length"""


def records():
    return [
        record for path in SITE.rglob("*.search.json") for record in json.loads(path.read_bytes())
    ]


def search(browser, query):
    browser.execute_script(
        """const input = document.querySelector("#search input");
        input.value = arguments[0];
        return input.oninput();""",
        query,
    )
    return browser.execute_script(HITS)


def test_a_students_query_finds_its_section_in_the_top_three(show):
    browser = show("index")
    press(browser, "/")
    missed = {}
    for query, section in QUERIES.items():
        best = [hit.partition("/course/")[2].replace(".html", "") for hit in search(browser, query)]
        if not any(re.fullmatch(f"lectures/{section}", hit) for hit in best[:3]):
            missed[query] = best[:3]
    assert missed == {}
    assert search(browser, "condition number")[0].endswith(f"{LECTURE}.html#sec-condition")
    for nonsense in ("qqqzzz", "<img src=x onerror=faults.push(1)>", "constructor", "(["):
        search(browser, nonsense)
    assert find(browser, "#search [role=status]").text == "Nothing found."
    assert faults(browser) == []


@pytest.mark.parametrize(
    ("from_file", "width", "button"),
    [(False, 1280, "#quarto-sidebar"), (True, 360, "#quarto-header")],
)
def test_search_loads_on_first_use_and_leads_to_the_section(
    browser, address, from_file, width, button
):
    site = f"{SITE.as_uri()}/" if from_file else address
    visit(browser, f"{site}lectures/svd.html", width)
    assert browser.execute_script(LOADED) == 1
    find(browser, f"{button} .open-search").click()
    press(browser, "diamond disc")
    wait_for(browser, "return document.querySelector('#search mark')")
    assert axe_violations(browser) == [] and faults(browser) == []
    press(browser, Keys.DOWN, Keys.ENTER)
    wait_for(browser, "return location.hash === '#sec-diamond'")
    assert browser.current_url == f"{site}{LECTURE}.html#sec-diamond"


def test_every_page_is_indexed_at_anchors_that_exist():
    addresses = [record["address"].partition("#") for record in records()]
    pages = {page: (SITE / page).read_text(encoding="utf-8") for page, _, _ in addresses}
    assert set(pages) == {f"{page}.html" for page in [*PAGES, DECK]}
    assert not [a for a in addresses if a[2] and f' id="{a[2]}"' not in pages[a[0]]]


def test_excerpts_are_prose():
    clutter = r"Run this lesson|Figure with a slider|\\[a-zA-Z]|\{[#{]|<\w|Not quite|^Speaker notes"
    assert not [mark for record in records() for mark in re.findall(clutter, record["text"])]
