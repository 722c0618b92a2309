"""Taking secrets out of text, whoever wrote it."""

import re

_GONE = "[hidden]"
_LINKS = re.compile(r"(/(?:unsubscribe|confirm-email|password/reset/key)/+)[^\s/'\"]+")
_RULES = [
    (_LINKS, rf"\1{_GONE}"),
    (re.compile(r"://[^\s/]*@"), f"://{_GONE}@"),
    # The path of a webhook or a push subscription is often its only key.
    (re.compile(r"(https?://[^\s/'\"]+/|with url: /)[^\s'\"]+"), rf"\1{_GONE}"),
    (re.compile(r"\?[^\s'\"=]+=[^\s'\"]*"), f"?{_GONE}"),
    (re.compile(r"(?i)\b(bearer |basic |(?:password|sessionid|ticket)=)[^\s'\"]+"), rf"\1{_GONE}"),
    (re.compile(r"\b(?:ant|whsec)_[\w+/=-]{20,}|\b[0-9a-f]{64}\b"), _GONE),  # keys, and seeds
    # PostgreSQL quotes rows and statements, which hold hands. An error's repr escapes its newlines.
    (re.compile(r"(?m)((?:^|\\n)(?:DETAIL: |CONTEXT: |LINE \d+:)).*"), rf"\1 {_GONE}"),
]


def redact(text: str) -> str:
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return text


def redact_path(path: str) -> str:
    """Quicker, for a path without its query."""
    return _LINKS.sub(rf"\1{_GONE}", path)
