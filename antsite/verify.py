"""`antsite verify`, which reads no settings and so needs no database or data directory."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from antsite.installed_games import GAMES
from games.core.game_type import Json
from games.records.fields import HEX_256, BadRecord
from games.records.files import UnreadableFile, records_in
from games.records.verify import replays_of, verify

HELP = "Replays match records from their seeds, and checks every draw, verdict and result."
VERIFIED, FAILED, NOT_OVER = "verified", "failed", "not over"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one record or many; - for standard input")
    parser.add_argument(
        "--seed-hash",
        metavar="HASH",
        type=_noted_hash,
        help="the match's seed_hash, as you noted it at the start",
    )


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="antsite verify", description=HELP)
    add_arguments(parser)
    options = parser.parse_args(arguments)
    return verify_file(options.file, options.seed_hash)


def verify_file(name: str, noted_hash: str | None) -> int:
    """Returns the exit status."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            tally = _verify_each(file, noted_hash)
    except UnreadableFile as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{name}: {error.strerror}.")
    if not tally:
        return _fail("The file holds no record.")
    if tally.total() > 1:
        print(", ".join(f"{tally[word]} {word}" for word in (VERIFIED, FAILED, NOT_OVER)) + ".")
    return 0 if tally[VERIFIED] and not tally[FAILED] else 1


def _verify_each(file: BinaryIO, noted_hash: str | None) -> Counter[str]:
    tally: Counter[str] = Counter()
    for number, record in enumerate(records_in(file), 1):
        if noted_hash and number > 1:
            raise UnreadableFile("--seed-hash is for a file that holds one record.")
        tally[_report(record, _label(record, number), noted_hash)] += 1
    return tally


def _report(record: Json, label: str, noted_hash: str | None) -> str:
    try:
        finding = verify(record, replays_of(GAMES), noted_hash)
    except BadRecord as error:
        print(f"{label}: FAILED. {error}", file=sys.stderr)
        return FAILED
    if not finding.is_over:
        print(f"{label}: not over, so its seed is still secret and it cannot be replayed.")
        return NOT_OVER
    turns = "1 turn" if record["turns"] == 1 else f"{record['turns']} turns"
    print(f"{label}: verified. {turns}, ended by {record['result']['ended_by']}.")
    print(f"  Checksum: {record['checksum']}")
    for claim in finding.on_trust:
        print(f"  Taken on trust: {claim}.")
    return VERIFIED


def _label(record: Json, number: int) -> str:
    match_id = record.get("id")
    is_safe_to_print = isinstance(match_id, str) and re.fullmatch("[A-Za-z0-9]{1,40}", match_id)
    return f"Match {match_id}" if is_safe_to_print else f"Record {number}"


def _noted_hash(typed: str) -> str:
    digits = "".join(typed.split()).strip("\"'").lower()
    if not HEX_256.fullmatch(digits):
        raise argparse.ArgumentTypeError("it must be 64 hex digits")
    return digits


def _fail(message: str) -> int:
    print(f"antsite verify: {message}", file=sys.stderr)
    return 1
