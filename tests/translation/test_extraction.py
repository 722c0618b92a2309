"""xgettext passes in silence over code that it misreads, so its finds are checked."""

import ast
import json
import re
import subprocess

import pytest

from tests.translation.catalogues import DOMAINS, Message, po_file, read_messages

pytestmark = pytest.mark.once

ARGUMENTS = {
    "_": ["msgid"],
    "gettext": ["msgid"],
    "ngettext": ["msgid", "msgid_plural"],
    "pgettext": ["msgctxt", "msgid"],
    "npgettext": ["msgctxt", "msgid", "msgid_plural"],
}
STRING = r'"(?:[^"\\\n]|\\.)*"'
SCRIPT_CALL = re.compile(rf"(?<![\w.])(n?p?gettext)\(((?:\s*{STRING}\s*[,)])*)")
TEMPLATE_TAG = re.compile(r"""(?:{% translate |\b_\()(["'])(.+?)\1""")


def test_every_message_in_the_scripts_is_extracted(translated):
    extracted, missed = read_messages(po_file(translated, "djangojs")), []
    for script in (translated / "static" / "js").rglob("*.js"):
        for function, literals in SCRIPT_CALL.findall(script.read_text("utf-8")):
            names, texts = ARGUMENTS[function], re.findall(STRING, literals)
            assert len(texts) >= len(names), f"{script.name}: {function} needs plain strings"
            message = Message(**dict(zip(names, map(json.loads, texts), strict=False)))
            if message not in extracted:
                missed.append(f"{script.name}: {message.msgid}")
    assert len(extracted) > 200
    assert missed == []


def test_every_message_in_the_python_is_extracted(translated):
    marked = {
        message
        for module in translated.rglob("*.py")
        for message in _marked_in(ast.parse(module.read_bytes()))
    }
    assert len(marked) > 100
    assert _singular(marked) - _singular(read_messages(po_file(translated, "django"))) == set()


def test_every_short_message_in_the_templates_is_extracted(translated):
    marked = {
        text.replace("%", "%%")
        for template in translated.rglob("*.html")
        for _, text in TEMPLATE_TAG.findall(template.read_text("utf-8"))
    }
    assert len(marked) > 50
    assert marked - {each.msgid for each in read_messages(po_file(translated, "django"))} == set()


@pytest.mark.parametrize("domain", DOMAINS)
def test_a_translation_passes_msgfmts_checks(translated, domain, tmp_path):
    command = ["msgfmt", "--check", "-o", tmp_path / "out.mo", po_file(translated, domain)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def _singular(messages):
    """A catalogue has one entry for a message that is used both with and without a plural."""
    return {message._replace(msgid_plural=None) for message in messages}


def _marked_in(tree):
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            names = ARGUMENTS.get(re.sub("_(lazy|noop)$", "", call.func.id), [])
            args = call.args[: len(names)]
            assert not any(isinstance(arg, ast.JoinedStr) for arg in args), ast.unparse(call)
            if args and all(isinstance(arg, ast.Constant) for arg in args):
                yield Message(**{name: arg.value for name, arg in zip(names, args, strict=True)})
