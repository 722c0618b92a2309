"""What staff write. It can hold links, but no HTML and no picture from elsewhere."""

from functools import lru_cache
from html import unescape

from django.utils.html import strip_tags
from django.utils.safestring import SafeString


@lru_cache(maxsize=32)
def as_html(text: str) -> SafeString:
    from markdown_it import MarkdownIt

    # Lines break where they were typed, as an address needs.
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")
    return SafeString(parser.render(text))


def as_one_line(text: str) -> str:
    return " ".join(unescape(strip_tags(as_html(text))).split())
