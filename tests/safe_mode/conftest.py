import pytest

from tests.safe_mode.support import befriend, make_safe, with_password


@pytest.fixture
def kim(fresh):
    """Not in safe mode yet."""
    return with_password("kim")


@pytest.fixture
def kid(fresh):
    return make_safe(with_password("kid"))


@pytest.fixture
def pal(kid):
    """An adult, and the child's friend."""
    befriend(kid, friend := with_password("pal"))
    return friend


@pytest.fixture
def teacher(fresh):
    return with_password("teacher")
