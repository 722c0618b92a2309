"""Checking one record, from its seed to its result."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from typing import NamedTuple

from games.core.chance import random_order, seed_hash
from games.core.game_type import Json
from games.records.fields import (
    BadRecord,
    confirm,
    field,
    hex_256,
    objects,
    one_of,
    optional,
    quoted,
)
from games.records.format import entry_checksum, record_checksum
from games.records.replay import BaseReplay
from games.records.results import check_result, check_unplayed


class Verification(NamedTuple):
    is_over: bool  # if not, the seed is secret and only the checksums could be checked
    on_trust: list[str]  # what shaped this match but cannot be replayed


def replays_of(packages: Iterable[str]) -> dict[str, type[BaseReplay]]:
    """By game. It loads nothing of the site."""
    return {each.rpartition(".")[2]: import_module(f"{each}.record").Replay for each in packages}


def verify(
    record: Json, replays: Mapping[str, type[BaseReplay]], noted_hash: str | None = None
) -> Verification:
    """Raises `BadRecord` for the earliest thing that is wrong."""
    game = one_of(record, "game", replays)
    status = one_of(record, "status", ("open", "active", "finished", "aborted"))
    published_hash = hex_256(record, "seed_hash")
    if noted_hash not in (None, published_hash):
        raise BadRecord(f"Its seed's hash is {published_hash}, not the one that you noted.")

    is_over = status in ("finished", "aborted")
    if is_over:
        on_trust = _check_match(record, replays[game])
    else:
        on_trust = []
        if optional(record, "result", dict) is not None:
            raise BadRecord(f"It has a result, but its status is {status}.")
        _check_history(record, None)
    if hex_256(record, "checksum") != record_checksum(record):
        raise BadRecord("The turns hold, but something else, such as a name, has been changed.")
    return Verification(is_over, on_trust)


def _check_match(record: Json, replay_type: type[BaseReplay]) -> list[str]:
    seed = hex_256(record, "seed")
    if seed_hash(seed) != record["seed_hash"]:
        raise BadRecord("The seed does not match the hash that was published at the start.")
    if optional(record, "started_at", str) is None:
        return check_unplayed(record)
    with _blaming("The deal, before turn 0"):
        replay = replay_type(record, seed)
        on_trust = _check_seating(record, seed, replay)
    turns = _check_history(record, replay)
    with _blaming(f"The result, after turn {turns - 1}" if turns else "The result, before turn 0"):
        return on_trust + check_result(record, replay)


def _check_seating(record: Json, seed: str, replay: BaseReplay) -> list[str]:
    """Returns what had to be taken on trust."""
    seats = [field(player, "seat", int) for player in objects(record, "players")]
    if sorted(seats) != list(range(len(seats))):
        raise BadRecord("The players' seats must run from 0, each once.")
    if optional(record, "tournament", str) is not None:
        return ["the seating, which the tournament's pairing decided"]
    stated = [seats.index(seat) for seat in range(len(seats))]
    drawn = random_order(len(seats), seed)
    if stated == drawn:
        return []
    if reason := replay.explain_seating(stated, drawn):
        return [reason]
    raise BadRecord("The players do not sit in the order that the seed gives.")


def _check_history(record: Json, replay: BaseReplay | None) -> int:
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


def _replay_entry(replay: BaseReplay, history: list[Json], number: int) -> None:
    last, entry = history[number - 1], history[number]
    if replay.progress.ending and not replay.may_follow_the_end(last, entry):
        raise BadRecord("The match was over already.")
    following = history[number + 1] if number + 1 < len(history) else None
    replay.play(entry, following if isinstance(following, dict) else None)


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except BadRecord as error:
        raise BadRecord(f"{place}: {error}") from None
