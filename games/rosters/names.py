"""The names of people who have no account."""

import unicodedata


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing, width or invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())
