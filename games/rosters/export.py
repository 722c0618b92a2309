"""Keeps names as text in a CSV file that a spreadsheet opens."""

import re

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
