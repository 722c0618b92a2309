import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import DESKTOP, HOME_NETWORK_NAME, PHONE, WHOLE_BROWSERS
from tests.browser.visitor import Visitor
from tests.support.site import PATIENCE, running_site

QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"]


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """One real server, for the tests that leave it running."""
    with running_site(tmp_path_factory.mktemp("site")) as running:
        yield running


# Not for the whole session: Django refuses queries while Playwright's event loop runs.
@pytest.fixture(scope="module")
def chromium(request):
    """The headless shell opens a page in a third of the time, but cannot install or notify."""
    programs = getattr(request, "param", ["chromium-headless-shell", *WHOLE_BROWSERS])
    program = next(filter(None, map(shutil.which, programs)), None)
    if program is None:
        pytest.skip("the browser tests need Chromium on the PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        args = [f"--disable-{feature}" for feature in QUIET]
        args += ["--no-proxy-server", f"--host-resolver-rules=MAP {HOME_NETWORK_NAME} 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=program, args=args)


@pytest.fixture
def visit(chromium):
    """Opens a new browser profile, worked by `mouse`, `touch` or `keyboard`."""
    contexts, visitors, errors = [], [], []

    def open_browser(site, by="mouse", **options):
        options |= PHONE if by == "touch" else DESKTOP
        context = chromium.new_context(base_url=site.url, reduced_motion="reduce", **options)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda event: errors.append(event.error.stack))
        contexts.append(context)
        visitors.append(Visitor(site, context.new_page(), by))
        return visitors[-1]

    yield open_browser
    for context in contexts:
        context.close()
    assert errors == []
    assert [text for visitor in visitors for text in visitor.policy_violations] == []
