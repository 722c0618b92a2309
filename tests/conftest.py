import os
from ipaddress import ip_network

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from tests.support.client import Player
from tests.support.mail import running_mail_server
from tests.support.push import running_push_service
from tests.support.receiver import running_receiver
from tests.support.site import HAS_SERVICES, running_site
from tests.support.site_time import SiteTime

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


SAME_ON_ANY_DATABASE = (
    *(
        f"tests/{folder}/"
        for folder in (
            "antsy/rules",
            "antsy/bots",
            "antsy/lessons",
            "speedy_ants/rules",
            "scoring",
            "rosters",
            "browser",
        )
    ),
    "test_installing.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Tests marked `services` belong to the run on PostgreSQL and Redis."""
    for item in items:
        if any(part in item.nodeid for part in SAME_ON_ANY_DATABASE):
            item.add_marker("once")
    if not HAS_SERVICES:
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("services")])
        items[:] = [item for item in items if not item.get_closest_marker("services")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ANTSITE_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped: {report.longrepr}"
    return report


@pytest.fixture
def fresh(db):
    """An empty database, and no throttle left over from another test."""
    cache.clear()


@pytest.fixture
def al(fresh):
    return Player("al")


@pytest.fixture
def bo(fresh):
    return Player("bo")


@pytest.fixture
def cy(fresh):
    return Player("cy")


@pytest.fixture
def browser(client, al):
    """Signed in as al."""
    client.force_login(al.user)
    return client


@pytest.fixture
def time(fresh, monkeypatch):
    return SiteTime(monkeypatch)


@pytest.fixture
def smtp():
    with running_mail_server() as server:
        yield server


@pytest.fixture
def post_office(smtp, settings):
    """That server, as the one which this process sends mail to."""
    settings.EMAIL_BACKEND = "games.outbound.mail_backend.QueueBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    settings.MAIL_GOES_TO_CONSOLE = False
    return smtp


@pytest.fixture
def push_service(settings):
    settings.OUTBOUND_ALLOW = [ip_network("127.0.0.1")]
    with running_push_service() as service:
        yield service


@pytest.fixture
def receiver(settings):
    settings.OUTBOUND_ALLOW = [ip_network("127.0.0.1")]
    with running_receiver() as running:
        yield running


@pytest.fixture
def stranger(fresh):
    return Player(None)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One real server, for the tests that leave it running."""
    with running_site(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture
def own_site(tmp_path):
    with running_site(tmp_path) as running:
        yield running
