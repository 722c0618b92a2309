import pytest

from tests.support.client import Player


@pytest.fixture
def new(time):
    return Player("new", trust="new", date_joined=time.now)
