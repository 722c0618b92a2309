"""What a translator does, done to a copy of the source with a made-up translation."""

import json
import re
import shutil
import string
import subprocess
import sys
from typing import NamedTuple

from tests.support.site import PATIENCE, ROOT

# Django and allauth speak it too, in another alphabet, so any Latin word left is unmarked.
LANGUAGE = "ru"
PLURAL_FORMS = 4
DOMAINS = ("django", "djangojs")
SOURCES = ("accounts", "antsite", "games", "static", "templates", "venue")

_FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
_NOT_WORDS = re.compile(r"(%\(\w+\)[.\d]*[a-z]|%[a-z%]|\{\w*\}|<[^<>]+>|&\w+;)")
_FIELD = re.compile(r'^(msgctxt|msgid|msgid_plural) ((?:".*"\n)+)', re.MULTILINE)


class Message(NamedTuple):
    msgid: str
    msgid_plural: str | None = None
    msgctxt: str | None = None


def copy_source(folder):
    ignored = shutil.ignore_patterns("__pycache__", "locale")
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name, ignore=ignored)
    shutil.copy(ROOT / "manage.py", folder)


def manage(folder, *args):
    command = [sys.executable, "manage.py", *args, "--settings", "antsite.settings"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 0, result.stderr
    return result.stdout + result.stderr


def po_file(folder, domain):
    return folder / "antsite" / "locale" / LANGUAGE / "LC_MESSAGES" / f"{domain}.po"


def read_messages(po):
    return {_message_in(entry) for entry in _entries(po)[1:]}


def pseudo_translate(po):
    header, *entries = _entries(po)
    po.write_text("\n".join([header.replace("#, fuzzy\n", ""), *map(_filled_in, entries)]), "utf-8")


def pseudo(text):
    """Full-width letters, with placeholders and markup left alone."""
    pieces = _NOT_WORDS.split(text)
    pieces[::2] = [piece.translate(_FULL_WIDTH) for piece in pieces[::2]]
    return "".join(pieces)


def _entries(po):
    return [f"{entry}\n" for entry in po.read_text("utf-8").strip().split("\n\n")]


def _message_in(entry):
    fields = _FIELD.findall(entry)
    return Message(**{name: "".join(map(json.loads, text.splitlines())) for name, text in fields})


def _filled_in(entry):
    message = _message_in(entry)
    quoted = json.dumps(pseudo(message.msgid_plural or message.msgid), ensure_ascii=False)
    forms = [f"[{form}]" for form in range(PLURAL_FORMS)] if message.msgid_plural else [""]
    untranslated = entry[: entry.index("\nmsgstr") + 1].replace("#, fuzzy\n", "")
    return untranslated + "".join(f"msgstr{form} {quoted}\n" for form in forms)
