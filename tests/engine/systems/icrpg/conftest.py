import pytest

from support.sitting import sitting


@pytest.fixture
def game(tmp_path):
    with sitting(tmp_path, "icrpg") as made:
        yield made
