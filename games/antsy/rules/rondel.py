"""The two bugs and the forbidden marker."""

from typing import NamedTuple

from games.antsy.rules.ruleset import Ruleset


class Rondel(NamedTuple):
    black: str
    white: str
    forbidden: str

    @classmethod
    def starting(cls, ruleset: Ruleset, forbidden: str) -> "Rondel":
        names = ruleset.segment_names
        at = names.index(forbidden)
        return cls(names[(at + 1) % len(names)], names[(at + 2) % len(names)], forbidden)

    def moved_to(self, ruleset: Ruleset, segment: str) -> "Rondel":
        """The bug nearest behind the segment is the one that moves."""
        names = ruleset.segment_names

        def walk(bug: str) -> int:
            return (names.index(segment) - names.index(bug)) % len(names)

        if walk(self.black) < walk(self.white):
            return self._replace(black=segment)
        return self._replace(white=segment)
