"""What the docs point at exists."""

import re

import pytest

from tests.support.site import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))

FOLDERS = (
    "accounts|antsite|bench|deploy|docs|examples|games|scripts|static|templates|tests|venue|.ci"
)
# One that starts in a source folder, or ends as a folder or a source file does.
SOURCE_PATH = re.compile(rf"({FOLDERS})/[\w./-]*|\w[\w./-]*(/|\.(py|js|json|toml|html|yaml|conf))")
PLACEHOLDER = re.compile("GAME|FILE|mybot")


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.fixture(scope="module")
def sources():
    found = [path for folder in FOLDERS.split("|") for path in (ROOT / folder).rglob("*")]
    return [path.as_posix() for path in (*ROOT.iterdir(), *found)]


@each_page
def test_links_resolve(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_source_paths_exist(page, sources):
    """A path may leave out the folders that its sentence or table gives."""
    for word in " ".join(re.findall(r"`([^`]+)`", prose(page))).split():
        path = word.removeprefix("./")
        if SOURCE_PATH.fullmatch(path) and not PLACEHOLDER.search(path):
            assert any(source.endswith("/" + path.rstrip("/")) for source in sources), word
