"""`antsite verify`, on files as people save them and as they get damaged."""

import json
import os
import subprocess
import sys

import pytest

from antsite.verify import main
from games.records import files
from games.records.format import sealed
from tests.records.golden import ANTSY, RACE, load
from tests.support.site import ROOT

LINES = [json.dumps(load(path)) for path in (ANTSY, RACE)]
PRETTY = [json.dumps(load(path), indent=4, sort_keys=True) for path in (ANTSY, RACE)]


@pytest.fixture
def check(tmp_path, capsys):
    def run(content, *options):
        file = tmp_path / "saved"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return main([str(file), *options]), "".join(capsys.readouterr())

    return run


def test_it_reads_standard_input_with_no_settings_or_data_directory(tmp_path):
    env = {"ANTSITE_DATA_DIR": str(tmp_path / "data"), "DJANGO_SETTINGS_MODULE": "no.such"}
    command = [sys.executable, ROOT / "manage.py", "verify", "-"]
    result = subprocess.run(
        command, input="\n".join(LINES), env=os.environ | env, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith("2 verified, 0 failed, 0 not over.\n")
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("records", [LINES, PRETTY], ids=["lines", "pretty"])
def test_however_it_was_saved_the_answer_is_the_same(check, monkeypatch, encoding, records):
    plain = check("\n".join(LINES))
    monkeypatch.setattr(files, "_CHUNK_BYTES", 333)
    text = ("\n" + "\n\n".join(records) + "\n \n").replace("\n", "\r\n")
    assert check(text.encode(encoding)) == plain
    assert plain[0] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_json_cut_anywhere_names_the_turn(check, encoding):
    start, end = (LINES[1].index(f'"turn": {turn},') for turn in (3, 4))
    for length in range(start + 11, end, 3):
        status, said = check(LINES[1][:length].encode(encoding)[:-1])
        assert (status, "cut off at line 1, in or just after turn 3." in said) == (1, True), said


def test_one_bad_record_among_many_fails_the_file_and_the_rest_are_read(check):
    bad = json.dumps(load(ANTSY) | {"history": []})
    status, said = check("\n".join([bad, LINES[1]]))
    assert status == 1
    assert f"Match {load(ANTSY)['id']}: FAILED. Turn 0: It is missing" in said
    assert "1 verified, 1 failed" in said


def test_a_match_under_way_is_not_verified_but_does_not_fail_the_others(check):
    under_way = json.dumps(sealed(load(RACE) | {"status": "active", "seed": None, "result": None}))
    assert check(under_way)[0] == 1
    status, said = check(under_way + LINES[0])
    assert (status, "1 verified, 0 failed, 1 not over" in said) == (0, True)


def test_a_noted_hash_is_compared(check):
    assert check(LINES[0], "--seed-hash", f" {load(ANTSY)['seed_hash'].upper()} ")[0] == 0
    status, said = check(LINES[0], "--seed-hash", load(RACE)["seed_hash"])
    assert (status, "not the one that you noted" in said) == (1, True)


UNREADABLE = {
    "holds no record": " \n",
    "Line 1 does not start a record": "name,points",
    "not text in UTF-8": b"\x89PNG\r\n\x1a\n\x00\xff",
    "The file is not text": '{"name": "Łukasz"}'.encode("cp1250"),
    "with a byte-order mark": LINES[0].encode("utf-16-le"),
    "starts a list": "[" * 100_000,
    "its 'format' is not": '{"code": "not_found"}',
    "needs a newer version": '{"format": "antsite-record-2"}',
    "'game' is missing": '{"format": "antsite-record-1", "id": "\\u001b[2J"}',
    "nested more than": '{"a":' * 100_000,
    "levels deep": '{"format": "antsite-record-1", "a":' + "[" * 50 + "]" * 50 + "}",
    "far too long": '{"a": ' + "9" * 10_000 + "}",
    "characters long": '{"a": "' + "x" * 2 * files.MAX_CHARACTERS,
    'Turn 2 has the field "seat" twice': LINES[1].replace('"turn": 2,', '"turn": 2, "seat": 0,'),
    "damaged at line 3, before turn 0": f"{LINES[1]}\n\n{LINES[0][:30]}\n{LINES[1]}",
}


@pytest.mark.parametrize("message", UNREADABLE)
def test_what_is_not_a_record_is_explained(check, message):
    status, said = check(UNREADABLE[message])
    assert (status, message in said, "\x1b" in said) == (1, True, False), said


def test_a_missing_file_is_explained(tmp_path, capsys):
    assert main([str(tmp_path / "nothing")]) == 1
    assert "No such file" in capsys.readouterr().err
