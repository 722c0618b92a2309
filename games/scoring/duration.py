"""How long a tournament can take."""

from typing import NamedTuple

BREAK_SECONDS = 10  # between a live tournament's rounds, to see the result


class Length(NamedTuple):
    """In seconds. None where nothing limits it."""

    usual: int | None
    longest: int | None

    def with_banks(self, seconds: int) -> "Length":
        """If all of the players' reserves are used too."""
        return Length(*(each and each + seconds for each in self))

    def of_tournament(self, rounds: int, round_limit: int | None, rest: int) -> "Length":
        limited = (min(filter(None, (each, round_limit)), default=None) for each in self)
        return Length(*(each and each * rounds + rest * (rounds - 1) for each in limited))
