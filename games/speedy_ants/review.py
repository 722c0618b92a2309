"""How fast and how accurate a player was. The size of a sum is the number added to the ant."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import Annotated, NamedTuple

from games.core.shapes import Real, doc
from games.speedy_ants.rules.cards import ANTS, COLOURS
from games.speedy_ants.rules.verdict import Verdict

SIZES = range(len(ANTS) // len(COLOURS))  # every other ant of the colour may have been won


class Answer(NamedTuple):
    """One player's part in one round. With no grab there is no card and no time."""

    round: int
    ant: int
    added: int
    card: Annotated[int | None, doc("Null with no grab.")]
    reaction_ms: int | None
    right: bool
    won: bool


class Tally(NamedTuple):
    grabs: int
    no_grab: Annotated[int, doc("Rounds in which the player made none.")]
    right: int
    won: int
    forgot_to_add: Annotated[int, doc("Wrong grabs of the ant's own value.")]
    accuracy: Annotated[Real | None, doc("The share of grabs that were right.")]
    median_ms: Annotated[int | None, doc("Of right grabs.")]
    fastest_ms: Annotated[int | None, doc("Of right grabs.")]


def answers_of(seat: int, verdicts: Iterable[Verdict]) -> list[Answer]:
    """Leaves out rounds that were void or cut short, since their ants come again."""
    return [_answer(seat, verdict) for verdict in verdicts if not verdict.returned]


def tally(answers: Sequence[Answer]) -> Tally:
    grabs = [answer for answer in answers if answer.card is not None]
    times = [grab.reaction_ms or 0 for grab in grabs if grab.right]
    return Tally(
        grabs=len(grabs),
        no_grab=len(answers) - len(grabs),
        right=len(times),
        won=sum(grab.won for grab in grabs),
        forgot_to_add=sum(grab.card == grab.ant and not grab.right for grab in grabs),
        accuracy=round(len(times) / len(grabs), 3) if grabs else None,
        median_ms=round(median(times)) if times else None,
        fastest_ms=min(times, default=None),
    )


def by_size(answers: Sequence[Answer]) -> dict[int, Tally]:
    return {size: tally([each for each in answers if each.added == size]) for size in SIZES}


def _answer(seat: int, verdict: Verdict) -> Answer:
    grab = next((grab for grab in verdict.grabs if grab.seat == seat), None)
    return Answer(
        round=verdict.round,
        ant=verdict.ant,
        added=verdict.targets[seat] - verdict.ant,
        card=grab.card if grab else None,
        reaction_ms=grab.reaction_ms if grab else None,
        right=grab is not None and verdict.is_right(grab),
        won=verdict.winner == seat,
    )
