import pytest

from tests.support.site import running_site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """One real server, for the tests that leave it running."""
    with running_site(tmp_path_factory.mktemp("site")) as running:
        yield running
