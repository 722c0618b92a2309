"""The Speedy Ants tutorial: five ants of one short race, each with more to count."""

from typing import NamedTuple

from games.core.chance import Chance
from games.core.translation import gettext_noop
from games.speedy_ants.rules.cards import CARDS
from games.speedy_ants.rules.table import Count, Tabletop

_ANTHILL = tuple(Chance("tutorial", "anthill").shuffled(CARDS))


class Sum(NamedTuple):
    table: Tabletop  # the learner has seat 0
    goal: str
    intro: str


def _table(ant: int, own: tuple[int, ...] = (), rivals: tuple[int, ...] = ()) -> Tabletop:
    return Tabletop(Count.TABLE, _ANTHILL, (own, rivals), ant=ant)


SUMS = (
    Sum(
        _table(16),
        gettext_noop("Grab its number"),
        gettext_noop("An ant appears! Find the card with its number, and grab it."),
    ),
    Sum(
        _table(9, (16,)),
        gettext_noop("Now add one"),
        gettext_noop("Add one for each ant of its colour already won. You have one orange ant."),
    ),
    Sum(
        _table(11, (16, 9)),
        gettext_noop("Mind the colour"),
        gettext_noop("Only ants of the same colour count, and this one is green."),
    ),
    Sum(
        _table(23, (16, 9, 11), (30, 1)),
        gettext_noop("Count everyone's"),
        gettext_noop("Your rival's ants count too. The top row adds them all up for you."),
    ),
    Sum(
        _table(15, (16, 9, 11, 23, 8), (30, 1, 22, 6, 33)),
        gettext_noop("On your own"),
        gettext_noop("In a race you get one grab, and the fastest right one wins. Go!"),
    ),
)
