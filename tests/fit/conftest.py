import pytest

from tests.fit.shoots import write_shoot


@pytest.fixture
def folder(tmp_path):
    return write_shoot(tmp_path / "shoot")
