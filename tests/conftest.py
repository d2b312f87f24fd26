import os

import pytest

# The tests run side by side, a core each.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--browsers", default="firefox", help="firefox, chromium, or both")


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    """The case study's part of `_instructor/`."""
    from assignments.corpus import COURSE, LOAN_DESK

    from coursekit.assignments.instructor import write_kit

    folder = tmp_path_factory.mktemp("instructor")
    write_kit(LOAN_DESK, COURSE, folder)
    return folder
