import gc
import os
from contextlib import ExitStack
from ipaddress import ip_network
from pathlib import Path

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from tests.support.client import Player
from tests.support.mail import running_mail_server
from tests.support.push import running_push_service
from tests.support.receiver import running_receiver
from tests.support.services import HAS_SERVICES
from tests.support.site import running_site, sharing_a_template
from tests.support.site_time import SiteTime

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# Their tests start real processes. They go first, so that a run ends on quick ones.
SLOW_FOLDERS = ("browser", "production", "releases", "runner", "server")


def pytest_configure(config):
    gc.set_threshold(20_000)  # as on a site
    if not hasattr(config, "workerinput"):
        config.add_cleanup((run := ExitStack()).close)
        run.enter_context(sharing_a_template())


def folder_of(item):
    return item.path.relative_to(Path(__file__).parent).parts[0]


def may_depend_on_the_database(item):
    if folder_of(item) in SLOW_FOLDERS:
        return folder_of(item) != "browser"
    return "django_db_setup" in item.fixturenames or bool(item.get_closest_marker("django_db"))


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """Tests marked `services` belong to the run on PostgreSQL and Redis, and `once` to SQLite's."""
    for item in items:
        if not (item.get_closest_marker("services") or may_depend_on_the_database(item)):
            item.add_marker("once")
    if not HAS_SERVICES:
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("services")])
        items[:] = [item for item in items if not item.get_closest_marker("services")]
    yield
    items.sort(key=lambda item: folder_of(item) not in SLOW_FOLDERS)


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all that was imported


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
    settings.HAS_NO_MAIL_SERVER = False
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


@pytest.fixture
def own_site(tmp_path):
    with running_site(tmp_path) as running:
        yield running
