import pytest
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from games.pages.public import pictures


@pytest.fixture(autouse=True)
def nothing_kept():
    yield
    cache.clear()  # or other tests would see this one's logo
    pictures._kept.clear()


@pytest.fixture
def staff(fresh):
    (browser := Client()).force_login(User.objects.create_superuser("keeper", None))
    return browser
