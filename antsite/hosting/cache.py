"""The cache of one process."""

from collections.abc import Sequence
from contextlib import suppress

from django.core.cache.backends.locmem import LocMemCache


class LocalCache(LocMemCache):
    def count(self, keys: Sequence[tuple[str, int]]) -> list[int]:
        """Adds one to each key. One that is new is kept for the seconds beside it."""
        return [self._add_one(key, seconds) for key, seconds in keys]

    def _add_one(self, key: str, seconds: int) -> int:
        while True:
            with suppress(ValueError):  # there is no such key
                return self.incr(key)
            if self.add(key, 1, seconds):
                return 1
