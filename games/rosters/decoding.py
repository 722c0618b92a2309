"""From an upload or a paste to text."""

import re

from charset_normalizer import from_bytes

from games.rosters.errors import UnreadableRoster
from games.rules.words import gettext, gettext_noop

MAX_BYTES = 64 * 1024

# UTF-16 only with its byte-order mark: without one, a short list in any encoding can pass for it.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_OTHER_FORMATS = {
    b"PK\x03\x04": gettext_noop("a workbook or document (.xlsx, .ods, .docx) or a zip file"),
    b"\xd0\xcf\x11\xe0": gettext_noop("an Excel or Word file (.xls, .doc)"),
    b"%PDF-": gettext_noop("a PDF"),
    b"{\\rtf": gettext_noop("a rich text file (.rtf)"),
    b"\x89PNG": gettext_noop("a picture"),
    b"\xff\xd8\xff": gettext_noop("a picture"),
}


def text_of(source: bytes | str) -> str:
    if isinstance(source, bytes):
        # Before the size, because a smaller workbook would be no better.
        for signature, kind in _OTHER_FORMATS.items():
            if source.startswith(signature):
                raise _not_text(kind)
    if len(source) > MAX_BYTES:
        message = gettext("The list is larger than %(limit)d KB. Remove some columns, or split it.")
        raise UnreadableRoster("too_large", message % {"limit": MAX_BYTES // 1024})

    text = source if isinstance(source, str) else _decoded(source)
    if text is None or _CONTROL_CHARACTER.search(text):
        raise _not_text(gettext_noop("a binary file, or text in an unknown encoding"))
    return text


def _decoded(data: bytes) -> str | None:
    # Names and addresses look like noise to the library, so it may reject nothing for that.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100).best()
    return None if match is None else str(match)


def _not_text(kind: str) -> UnreadableRoster:
    message = gettext("This is %(kind)s. Save the list as CSV in UTF-8, or copy and paste it.")
    return UnreadableRoster("not_text", message % {"kind": gettext(kind)})
