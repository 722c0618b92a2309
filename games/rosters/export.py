"""Keeps names as text in the files that a spreadsheet opens."""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
_READ_AS_A_VALUE = re.compile(rf"true|false|({_MONTH})[ ./-]*\d[\d ,./-]*", re.IGNORECASE)


def text_cell(text: str) -> str:
    """Puts an apostrophe before anything that could pass for a formula, number or date."""
    if text and (not text[0].isalpha() or _READ_AS_A_VALUE.fullmatch(text.strip())):
        return f"'{text}"
    return text


def workbook(
    name: str, labels: Sequence[str], rows: Iterable[Sequence[str | float | None]]
) -> bytes:
    """An .xlsx file of one sheet."""
    import xlsxwriter  # most processes never need it

    content = BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet(name)
        as_text = book.add_format({"num_format": "@"})  # so that it stays text if it is edited
        sheet.write_row(0, 0, labels, book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if isinstance(value, str):
                    sheet.write_string(number, column, value, as_text)
                elif value is not None:
                    sheet.write_number(number, column, round(value, 4))
        sheet.set_column(1, len(labels) - 1, 18)
        sheet.freeze_panes(1, 0)
    return content.getvalue()
