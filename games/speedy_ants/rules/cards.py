"""The 39 anthill cards and the 35 ants. Both are known by their values."""

from enum import StrEnum

CARDS = range(1, 40)
ANTS = range(1, 36)


class Colour(StrEnum):
    RED = "red"
    ORANGE = "orange"
    YELLOW = "yellow"
    GREEN = "green"
    LIGHT_BLUE = "light_blue"
    PURPLE = "purple"
    GREY = "grey"


COLOURS = tuple(Colour)


def colour_of(ant: int) -> Colour:
    return COLOURS[(ant - 1) % len(COLOURS)]
