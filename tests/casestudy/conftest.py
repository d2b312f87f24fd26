from contextlib import closing

import pytest
from casestudy.corpus import COURSE

from coursekit.casestudy.grading.grader import Grader
from coursekit.casestudy.instructor import write_kit


@pytest.fixture(scope="session")
def grader():
    with closing(Grader()) as grader:
        yield grader


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("instructor")
    write_kit(COURSE, folder)
    return folder
