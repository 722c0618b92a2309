"""The puzzles that a new site starts with. `scripts/mine_puzzles.py` writes them."""

import gzip
import json
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_name("shipped.jsonl.gz")


def read_shipped() -> list[dict[str, Any]]:
    """Each as from `Proved.to_json`, with the `seed` that it was mined from."""
    return [json.loads(line) for line in gzip.decompress(FILE.read_bytes()).splitlines()]


def write_shipped(puzzles: list[dict[str, Any]]) -> None:
    lines = "".join(json.dumps(puzzle, separators=(",", ":")) + "\n" for puzzle in puzzles)
    FILE.write_bytes(gzip.compress(lines.encode(), mtime=0))
