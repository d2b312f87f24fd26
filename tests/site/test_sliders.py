"""Where the prose works through a setting, the slider reaches it and shows the same numbers."""

import json
import re

import pytest
from rendered import LECTURE, soup

NUMBER = r"−?\d[\d,]*(?:\.\d+)?%?"


@pytest.mark.parametrize(
    ("page", "name", "setting", "quoted"),
    [
        (LECTURE, "angle", "13°", 2),
        (LECTURE, "angle", "49°", 2),
        ("lectures/svd", "factors", "c = 500", 2),
        ("lectures/elastic-net", "twins", "mix = 0.50", 2),
        ("lectures/elastic-net", "twins", "mix = 1.00", 1),
    ],
)
def test_the_readout_opens_with_the_numbers_in_the_prose(page, name, setting, quoted):
    explorable = soup(page).select_one(f"#explore-{name}")
    readouts = {state[0]: state[1] for state in json.loads(explorable.script.string)}
    paragraphs = explorable.find_parent("section").find_all("p", recursive=False)
    prose = re.findall(NUMBER, " ".join(paragraph.get_text() for paragraph in paragraphs))
    assert set(re.findall(NUMBER, readouts[setting])[:quoted]) <= set(prose)
