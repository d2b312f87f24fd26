import os

import pytest

# The tests run side by side.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# `make test` deals whole files to its workers. These go first, so that none is left to end alone.
LONGEST_FILES = (
    "test_autograder.py",
    "test_reading.py",
    "test_rendering.py",
    "test_corpus.py",
    "test_loan_desk.py",
    "test_downloads.py",
    "test_homework.py",
    "test_release_day.py",
    "test_notebook.py",
)


def pytest_addoption(parser):
    parser.addoption("--browsers", default="firefox", help="firefox, chromium, or both")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    place = {name: number for number, name in enumerate(LONGEST_FILES)}
    items.sort(key=lambda item: place.get(item.path.name, len(place)))
