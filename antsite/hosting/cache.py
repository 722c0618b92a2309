"""The cache of one process."""

from collections.abc import Mapping
from contextlib import suppress

from django.core.cache.backends.locmem import LocMemCache


class LocalCache(LocMemCache):
    def count(self, seconds_by_key: Mapping[str, int]) -> list[int]:
        """Adds one to each key. A key that is new is kept for its seconds."""
        return [self._add_one(key, seconds) for key, seconds in seconds_by_key.items()]

    def _add_one(self, key: str, seconds: int) -> int:
        while True:
            with suppress(ValueError):  # there is no such key
                return self.incr(key)
            if self.add(key, 1, seconds):
                return 1
