"""Tidying what people type for others to read."""

import re

# Control codes, and marks that would turn the text around them backwards.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def one_line(typed: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", typed).split())


def paragraphs(typed: str) -> str:
    return "\n".join(map(one_line, typed.splitlines())).strip()
