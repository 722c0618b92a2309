"""A solver's rating: Elo's, against each puzzle's fixed one, by the first try alone."""

START = 1200
_SETTLED_AFTER = 10


def rating_change(rating: int, rated_before: int, puzzle_rating: int, *, solved: bool) -> int:
    expected = 1 / (1 + 10 ** ((puzzle_rating - rating) / 400))
    return round((80 if rated_before < _SETTLED_AFTER else 40) * (solved - expected))
