"""From a file to its records, in bounded memory, however they are spaced."""

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

import webencodings

from games.core.game_type import Json
from games.records.fields import quoted
from games.records.format import FORMAT

MAX_CHARACTERS = 8_000_000  # of one record; the longest match needs under a tenth, pretty-printed
MAX_DEPTH = 12

_CHUNK_BYTES = 1 << 20
_LONGEST_TOKEN = len(r"\ud83d\udc1c")
_GAP = re.compile(r"[\s\ufeff]*")  # files that were joined keep each one's byte-order mark
_TURN = re.compile(r'"turn"\s*:\s*(\d{1,9})\s*[,}]')
_NOT_TEXT = "The file is not text in UTF-8, or in UTF-16 with a byte-order mark, or it is damaged."
_TOO_DEEP = f"The JSON is nested more than {MAX_DEPTH} levels deep, which no record is."


class UnreadableFile(ValueError):
    """Nothing more can be read from a file. The message is for a person."""


def records_in(file: BinaryIO) -> Iterator[Json]:
    chunks, text, line = _decoded(file), "", 1
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    while True:
        gap = _GAP.match(text)
        assert gap is not None
        text, line = text[gap.end() :], line + gap[0].count("\n")
        if "\0" in text[:2]:
            raise UnreadableFile(_NOT_TEXT)
        if text.startswith("["):
            raise UnreadableFile(f"Line {line} starts a list. Take its records out: jq -c '.[]'")
        if text and not text.startswith("{"):
            raise UnreadableFile(f"Line {line} does not start a record: {quoted(text[:30])}.")
        try:
            record, end = decoder.raw_decode(text)
        except json.JSONDecodeError as error:
            more = next(chunks, None) if _ran_out(error) else None
            if more is None and not text:
                return
            if more is None:
                raise UnreadableFile(_explain_break(error, line)) from None
            if len(text) > MAX_CHARACTERS:
                raise UnreadableFile(
                    f"What starts at line {line} is over {MAX_CHARACTERS:,} characters long, "
                    "which no record is."
                ) from None
            text += more
            continue
        except UnreadableFile:
            raise
        except RecursionError:
            raise UnreadableFile(_TOO_DEEP) from None
        except ValueError:
            raise UnreadableFile(f"A number from line {line} on is far too long.") from None
        _require_record(record, line)
        yield record
        text, line = text[end:], line + text.count("\n", 0, end)


def _decoded(file: BinaryIO) -> Iterator[str]:
    decoder = webencodings.IncrementalDecoder("utf-8", errors="strict")
    try:
        while data := file.read(_CHUNK_BYTES):
            yield decoder.decode(data)
    except UnicodeDecodeError:
        raise UnreadableFile(_NOT_TEXT) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """Refuses a repeated key, since a person would read the first value and the replay the last."""
    found: Json = {}
    for name, value in pairs:
        if name in found:
            turn = dict(pairs).get("turn")
            place = f"Turn {quoted(turn)}" if isinstance(turn, int) else "An object"
            raise UnreadableFile(f"{place} has the field {quoted(name)} twice.")
        found[name] = value
    return found


def _ran_out(error: json.JSONDecodeError) -> bool:
    return error.pos >= len(error.doc) - _LONGEST_TOKEN or error.msg.startswith("Unterminated")


def _explain_break(error: json.JSONDecodeError, first_line: int) -> str:
    # A line that is cut between two tokens is only noticed somewhere in the next record.
    sound = error.doc[: error.pos + 1].partition("\n{")[0].rstrip()
    turns, line = _TURN.findall(sound), first_line + sound.count("\n")
    place = f"in or just after turn {turns[-1]}" if turns else "before turn 0"
    fault = "cut off" if _ran_out(error) else "cut or damaged"
    return f"The JSON is {fault} at line {line}, {place}."


def _require_record(record: Json, line: int) -> None:
    if _is_deeper(record, MAX_DEPTH):
        raise UnreadableFile(_TOO_DEEP)
    name = record.get("format")
    if name == FORMAT:
        return
    if isinstance(name, str) and name.startswith("antsite-record-"):
        raise UnreadableFile(f"The format {quoted(name)} needs a newer version of antsite.")
    raise UnreadableFile(f"Line {line} does not start a record: its 'format' is not {FORMAT}.")


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(child, levels - 1) for child in children)
