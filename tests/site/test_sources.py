"""What the source of every page must keep to. These need no render."""

import ast
import re

import pytest
from rendered import ROOT, SOURCES

CELL = re.compile(r"^```\{python\}\n(.*?)^```$", re.DOTALL | re.MULTILINE)
INCLUDE = re.compile(r"\{\{< include (\S+) >\}\}")

every_source = pytest.mark.parametrize("path", SOURCES, ids=lambda p: str(p.relative_to(ROOT)))


def read(path):
    source = path.read_text(encoding="utf-8")
    return INCLUDE.sub(lambda include: read(path.parent / include[1]), source)


def misquoted(source):
    """The claims whose words are in no paragraph, caption or alt text of the page."""
    prose = CELL.sub(lambda cell: "\n\n".join(re.findall(r"(?m)^#\|.*", cell[1])), source)
    paragraphs = [" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", prose)]
    for cell in CELL.findall(source):
        for node in ast.walk(ast.parse(cell)) if "claim(" in cell else ():
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "claim":
                quotation = getattr(node.args[0], "value", ast.unparse(node.args[0]))
                pattern = ".*".join(re.escape(part.strip()) for part in quotation.split("…"))
                if not any(re.search(pattern, text, re.IGNORECASE) for text in paragraphs):
                    yield quotation


@every_source
def test_every_claim_quotes_its_page(path):
    missing = list(misquoted(read(path)))
    assert not missing, "Copy the page's present words into these claims:\n" + "\n".join(missing)


@pytest.mark.parametrize(
    ("quotation", "found"),
    [
        ("ridge wins by … on most splits", True),
        ("a rising line", True),
        ("on most splits … ridge wins", False),
        ("ridge wins … the lasso loses", False),
        ("ridge is best", False),
    ],
)
def test_a_quotation_is_looked_for_in_the_prose_alone(quotation, found):
    cell = f'```{{python}}\n#| fig-alt: A rising line.\nclaim("{quotation}", True)\n```'
    page = f"{cell}\n\nRidge wins\nby `{{python}} gain` on most splits.\n\nThe lasso loses."
    assert list(misquoted(page)) == ([] if found else [quotation])


@every_source
def test_no_line_of_code_is_over_100_characters(path):
    lines = [line for cell in CELL.findall(read(path)) for line in cell.splitlines()]
    assert [line for line in lines if len(line) > 100 and not line.startswith("#|")] == []
