"""A list that the docs give as whole has all that the code has."""

import re

import pytest
from django.conf import settings
from django.core.management import get_commands

from games.antsy.lessons.course import LESSONS
from games.models import NoticeKind
from tests.support.site import ROOT

TEST_FOLDERS = {f"{test.relative_to(ROOT).parts[1]}/" for test in ROOT.glob("tests/*/**/test_*.py")}
LISTS = {
    "clients/routes.md": LESSONS,
    "developing/tests.md": TEST_FOLDERS,
    "hosting/production.md": settings.QUEUES,
    "hosting/running.md": [name for name, app in get_commands().items() if app == "antsite"],
    "playing/clocks.md": NoticeKind.values,
}


@pytest.mark.parametrize("page", LISTS)
def test_nothing_is_left_out(page):
    named = re.findall(r"`(?:antsite )?([\w/-]+)", (ROOT / "docs" / page).read_text())
    assert LISTS[page]
    assert set(LISTS[page]) - set(named) == set()
