"""A rule set's rondel, as integers and with cached look-ups."""

from functools import cache

from games.antsy.bots.engine.codes import VERBS
from games.antsy.rules.ruleset import Rondel, Ruleset

# The segments of the black bug, the white bug and the forbidden marker.
Marks = tuple[int, int, int]


class Mat:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.names = ruleset.segment_names
        self.segments = range(len(self.names))

    def marks(self, rondel: Rondel) -> Marks:
        black, white, forbidden = map(self.names.index, rondel)
        return black, white, forbidden


mat_of = cache(Mat)


@cache
def moved(mat: Mat, marks: Marks, segment: int) -> Marks:
    rondel = Rondel(*(mat.names[mark] for mark in marks))
    return mat.marks(rondel.moved_to(mat.ruleset, mat.names[segment]))


@cache
def verbs_left(mat: Mat, segment: int, taken: tuple[int, ...]) -> dict[int, int]:
    """How many more times the segment allows each verb."""
    left: dict[int, int] = {}
    for allowance in mat.ruleset.segments[segment].actions:
        verbs = [VERBS.index(do) for do in allowance.do]
        if (times := allowance.times - sum(verb in verbs for verb in taken)) > 0:
            left.update({verb: max(times, left.get(verb, 0)) for verb in verbs})
    return left
