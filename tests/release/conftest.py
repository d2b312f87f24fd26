import pytest
from release.github import serve_github


@pytest.fixture
def github(tmp_path_factory):
    with serve_github(tmp_path_factory.mktemp("git hub")) as server:
        yield server
