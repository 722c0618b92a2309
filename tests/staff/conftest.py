import pytest

from tests.staff.desk import Desk


@pytest.fixture
def desk(fresh):
    return Desk("warden", is_superuser=True)
