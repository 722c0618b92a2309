"""The child process that reads a workbook from standard input, and prints its sheets as JSON.

calamine lays out every cell between a sheet's corners, and aborts if that does not fit. A valid
file of 1 KB can ask for gigabytes, so it is kept out of the site's own process.
"""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from io import BytesIO
from zipfile import ZipFile

MAX_UNPACKED_BYTES = 20 * 2**20
MAX_CELLS = 250_000  # of all sheets, each from A1 to its last row and column
MAX_SHEETS = 30
DAMAGED = 65  # the exit status. Any other failure means that it ran out of something
UNPACKS_TOO_LARGE, TOO_MANY_SHEETS, TOO_MANY_CELLS = 66, 67, 68

_MEMORY_BYTES = 256 * 2**20
_CPU_SECONDS = 2
_NEEDS_QUOTES = re.compile(r'[;,|"]')


def _read(data: bytes, longest: int) -> list[tuple[str, str]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
        sys.exit(UNPACKS_TOO_LARGE)
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    names = [
        each.name
        for each in book.sheets_metadata
        if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    ]
    if len(names) > MAX_SHEETS:
        sys.exit(TOO_MANY_SHEETS)
    sheets, cells = [], 0
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            continue
        cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if cells > MAX_CELLS:
            sys.exit(TOO_MANY_CELLS)
        sheets.append((name[:40], _text(sheet.to_python(skip_empty_area=False), longest)))
    return sheets


def _text(rows: Iterable[Sequence[object]], longest: int) -> str:
    """A line for each row, as if pasted. It stops just beyond `longest`, to be refused."""
    lines, size = [], 0
    for row in rows:
        line = "\t".join(map(_cell, row)).rstrip("\t")
        if line and len(row) > 1 and "\t" not in line:
            line += "\t"  # it is still a row of a table
        lines.append(line)
        size += len(line) + 1
        if line and size > longest + 1:
            break
    return "\n".join(lines).rstrip("\n")[: longest + 1]


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # a name such as 1987 is stored as a number
    text = " ".join(str(value).split())
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _confine() -> None:
    if sys.platform == "win32":
        return
    import resource

    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: _CPU_SECONDS}
    if sys.platform == "linux":  # macOS maps far more than this before Python starts
        limits[resource.RLIMIT_AS] = _MEMORY_BYTES
    for kind, most in limits.items():
        resource.setrlimit(kind, (most, most))


def main() -> None:
    _confine()
    try:
        sheets = _read(sys.stdin.buffer.read(), int(sys.argv[1]))
    except (SystemExit, MemoryError, ImportError):
        raise
    except BaseException as error:  # a panic in Rust is no `Exception`
        sys.exit(TOO_MANY_CELLS if "Cell limit" in str(error) else DAMAGED)
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main()
