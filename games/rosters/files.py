"""From an uploaded file to the text of its sheets. The contents decide its kind, not its name."""

import json
import logging
import subprocess
import sys
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from games.core.translation import gettext
from games.rosters import sheet_reader as reader
from games.rosters.lines import MAX_CHARACTERS, UnreadableRoster, text_of
from games.rosters.roster import EVERY_COLUMN, parse_roster

logger = logging.getLogger(__name__)

MAX_FILE_BYTES = 512 * 1024
_SECONDS = 10
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Sheet(NamedTuple):
    name: str
    text: str


class UnclearSheet(UnreadableRoster):
    def __init__(self, message: str, sheets: Sequence[Sheet]) -> None:
        super().__init__(message)
        self.sheets = sheets


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP)


def sheets_of(data: bytes) -> list[Sheet]:
    """Those that are neither hidden nor empty. A text file is one sheet."""
    if len(data) > MAX_FILE_BYTES:
        message = gettext("The file is larger than %(limit)d KB. Save just the list, as CSV.")
        raise UnreadableRoster(message % {"limit": MAX_FILE_BYTES // 1024})
    if data.startswith(_OLE):
        message = gettext("This is an old .xls file, or has a password. Save it as plain .xlsx.")
        raise UnreadableRoster(message)
    if not is_workbook(data):
        return [Sheet("", text_of(data))]
    try:
        child = subprocess.run(
            [sys.executable, "-m", reader.__name__, str(MAX_CHARACTERS)],
            input=data,
            capture_output=True,
            timeout=_SECONDS,
            cwd=Path(__file__).parents[2],
        )
    except subprocess.TimeoutExpired:
        message = gettext("The workbook took too long to read. Save just the list, as CSV.")
        raise UnreadableRoster(message) from None
    if child.returncode == 1:  # Python's own: out of memory, or badly installed
        logger.warning("Could not read a workbook: %r", child.stderr[-200:])
    if child.returncode:
        raise UnreadableRoster(_refusal(child.returncode))
    return [Sheet(name, text) for name, text in json.loads(child.stdout) if text]


def _refusal(status: int) -> str:
    match status:
        case reader.DAMAGED:  # calamine says no more of an .ods with over 100 million cells
            return gettext(
                "This is not an .xlsx or .ods workbook, or it is damaged or far too large. "
                "Copy the list, and paste it."
            )
        case reader.UNPACKS_TOO_LARGE:
            message = gettext("The workbook unpacks to over %(limit)d MB. Save the list as CSV.")
            return message % {"limit": reader.MAX_UNPACKED_BYTES // 2**20}
        case reader.TOO_MANY_SHEETS:
            message = gettext("The workbook has over %(limit)d sheets. Save the list as CSV.")
            return message % {"limit": reader.MAX_SHEETS}
    return gettext(
        "The workbook is too large: it has too many cells, or one far below or beside the rest. "
        "Copy just the list, and paste it."
    )


def choose_sheet(
    sheets: Sequence[Sheet],
    accounts_among: Callable[[set[str]], Collection[str]],
    name: str = "",
    *,
    of_names: bool = False,
) -> str:
    """The text of the sheet with that name, or else of the only one that lists people."""
    if name and (not sheets or sheets[0].name):
        likely = [sheet for sheet in sheets if sheet.name.casefold() == name.casefold()]
        if not likely:
            message = gettext("The workbook has no such sheet. It has: %(sheets)s.")
            raise UnclearSheet(message % {"sheets": _names(sheets)}, sheets)
        return likely[0].text
    if len(sheets) < 2:
        return sheets[0].text if sheets else ""
    counted = [
        (sheet, len(sheet.text.splitlines()) if of_names else _people(sheet.text, accounts_among))
        for sheet in sheets
    ]
    # Beside a list, a cover with one address to write to raises no doubt.
    likely = [sheet for sheet, n in counted if n > 1] or [sheet for sheet, n in counted if n]
    if len(likely) > 1:
        message = gettext("More than one sheet lists people: %(sheets)s. Choose the sheet.")
        raise UnclearSheet(message % {"sheets": _names(likely)}, likely)
    return (likely or sheets)[0].text


def _people(text: str, accounts_among: Callable[[set[str]], Collection[str]]) -> int:
    try:
        rows = parse_roster(text, accounts_among, EVERY_COLUMN).rows
    except UnreadableRoster:
        return len(text.splitlines())  # perhaps the list, and too long: don't pass over it
    return sum(bool(row.address or row.username) for row in rows)


def _names(sheets: Sequence[Sheet]) -> str:
    return ", ".join(sheet.name for sheet in sheets)
