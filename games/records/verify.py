"""Checking one record, from its seed to its result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from games.antsy.record import AntsyReplay
from games.core.chance import seed_hash
from games.records.errors import BadRecord
from games.records.fields import confirm, field, hex_256, one_of, optional, quoted
from games.records.format import Json, entry_checksum, record_checksum
from games.records.results import Replay, check_result, check_unplayed
from games.records.seating import check_seating
from games.speedy_ants.record import RaceReplay

_REPLAYS: dict[str, Callable[[Json, str], Replay]] = {
    "antsy": AntsyReplay,
    "speedy_ants": RaceReplay,
}


class Finding(NamedTuple):
    is_over: bool  # if not, the seed is secret and only the checksums could be checked
    on_trust: list[str]  # what shaped this match but cannot be replayed


def verify(record: Json, noted_hash: str | None = None) -> Finding:
    """Raises `BadRecord` for the earliest thing that is wrong."""
    game = one_of(record, "game", _REPLAYS)
    status = one_of(record, "status", ("open", "active", "finished", "aborted"))
    published_hash = hex_256(record, "seed_hash")
    if noted_hash not in (None, published_hash):
        raise BadRecord(f"Its seed's hash is {published_hash}, not the one that you noted.")

    is_over = status in ("finished", "aborted")
    if is_over:
        on_trust = _check_match(record, game)
    else:
        on_trust = []
        if optional(record, "result", dict) is not None:
            raise BadRecord(f"It has a result, but its status is {status}.")
        _check_history(record, None)
    if hex_256(record, "checksum") != record_checksum(record):
        raise BadRecord("The turns hold, but something else, such as a name, has been changed.")
    return Finding(is_over, on_trust)


def _check_match(record: Json, game: str) -> list[str]:
    seed = hex_256(record, "seed")
    if seed_hash(seed) != record["seed_hash"]:
        raise BadRecord("The seed does not match the hash that was published at the start.")
    if optional(record, "started_at", str) is None:
        return check_unplayed(record)
    with _blaming("The deal, before turn 0"):
        replay = _REPLAYS[game](record, seed)
        on_trust = check_seating(record, seed)
    turns = _check_history(record, replay)
    with _blaming(f"The result, after turn {turns - 1}" if turns else "The result, before turn 0"):
        return on_trust + check_result(record, replay)


def _check_history(record: Json, replay: Replay | None) -> int:
    history, turns = field(record, "history", list), field(record, "turns", int)
    checksum = record["seed_hash"]
    for number, entry in enumerate(history):
        with _blaming(f"Turn {number}"):
            if not isinstance(entry, dict):
                raise BadRecord(f"It must be an object, not {quoted(entry)}.")
            if field(entry, "turn", int) != number:
                raise BadRecord(f"It is missing: turn {quoted(entry['turn'])} is in its place.")
            if replay:
                _replay_entry(replay, history, number)
            checksum = entry_checksum(entry, checksum)
            if hex_256(entry, "checksum") != checksum:
                raise BadRecord("It does not match its checksum, so it has been changed.")
    if turns > len(history):
        raise BadRecord(f"Turn {len(history)}: It is missing, so the history has been cut off.")
    with _blaming(f"Turn {max(turns, 0)}"):
        confirm(record, turns=len(history))
    return turns


def _replay_entry(replay: Replay, history: list[Json], number: int) -> None:
    if replay.table.ending and not (
        isinstance(replay, RaceReplay) and replay.is_parting(history[number - 1], history[number])
    ):
        raise BadRecord("The match was over already.")
    following = history[number + 1] if number + 1 < len(history) else None
    replay.play(history[number], following if isinstance(following, dict) else None)


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except BadRecord as error:
        raise BadRecord(f"{place}: {error}") from None
