"""The format's name and its checksums. Saved records depend on every detail."""

import hashlib
import json

from games.core.game_type import Json

FORMAT = "antsite-record-1"

# Only what a spectator sees, so an entry's checksum gives nothing away and never changes.
PUBLIC_ENTRY_FIELDS = (
    *("turn", "seat", "kind", "at", "steps"),
    *("round", "ant", "targets", "grabs", "winner", "margin_ms", "returned"),
)


def canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def public_part(entry: Json) -> Json:
    return {name: entry[name] for name in PUBLIC_ENTRY_FIELDS if name in entry}


def entry_checksum(entry: Json, previous: str) -> str:
    """`previous` is the checksum of the entry before, or for the first, the seed's hash."""
    return _sha256(previous + canonical(public_part(entry)))


def record_checksum(record: Json) -> str:
    return _sha256(canonical({name: record[name] for name in record if name != "checksum"}))


def sealed(record: Json) -> Json:
    """The record with all its checksums added."""
    history, checksum = [], record["seed_hash"]
    for entry in record["history"]:
        checksum = entry_checksum(entry, checksum)
        history.append({**entry, "checksum": checksum})
    record = {**record, "history": history}
    return {**record, "checksum": record_checksum(record)}


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
