import os
from contextlib import closing

import pytest
from scratch import copy_project

from coursekit.site.warm_kernels import warm_kernels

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


@pytest.fixture(scope="session")
def grader():
    # Imported here, since NumPy reads its number of threads as it loads.
    from coursekit.grading.grader import Grader

    with closing(Grader()) as grader:
        yield grader


@pytest.fixture(scope="session")
def kernel_variables():
    with warm_kernels() as environment:
        yield environment.items() - os.environ.items()


@pytest.fixture
def warm(kernel_variables, monkeypatch):
    """Kernels are forked with the libraries loaded, as they are for `make site`."""
    for name, value in kernel_variables:
        monkeypatch.setenv(name, value)


@pytest.fixture
def project(tmp_path, warm):
    """A copy of the project to render in."""
    return copy_project(tmp_path)
