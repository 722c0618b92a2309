"""Randomness that anyone can reproduce from a match's seed.

Defined here, not borrowed from `random`, whose output may change between Python versions.
Stored matches depend on every detail.
"""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
_WORD = 2**64


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class Chance:
    """One stream of numbers, for one purpose in one match."""

    def __init__(self, seed: str, purpose: str) -> None:
        self._keyed = hmac.new(seed.encode(), digestmod="sha256")
        self._purpose = purpose
        self._words_used = 0

    def below(self, limit: int) -> int:
        # Words past the last whole multiple of `limit` would favour small numbers.
        while (word := self._next_word()) >= _WORD - _WORD % limit:
            pass
        return word % limit

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for index in range(len(result) - 1, 0, -1):
            other = self.below(index + 1)
            result[index], result[other] = result[other], result[index]
        return result

    def _next_word(self) -> int:
        # Not `hmac.digest`, which gives up the GIL for each word, in the middle of a transaction.
        signed = self._keyed.copy()
        signed.update(f"{self._purpose}:{self._words_used}".encode())
        self._words_used += 1
        return int.from_bytes(signed.digest()[:8], "big")


def random_order(players: int, seed: str) -> list[int]:
    """The order of play, as indexes into the players in the order in which they sat down."""
    return Chance(seed, "seats").shuffled(range(players))
