"""Laying out a series for `art/chart.html`. Positions are percentages, so any size stays sharp."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.timezone import localtime


class Mark(NamedTuple):
    value: float
    look: str = ""  # a CSS class; "wrong" draws a cross
    title: str = ""


class Chart(NamedTuple):
    rules: list[tuple[str, str]]  # a height and its label
    ticks: list[tuple[str, str]]  # a place along the foot and its label
    line: str
    area: str
    marks: list[tuple[str, str, Mark]]


def chart(
    line: Sequence[float | None],
    span: tuple[int, int],
    label: Callable[[int], str],
    ticks: dict[int, str],
    marks: Sequence[Mark | None] = (),
) -> Chart:
    """Items are evenly spaced, and None draws nothing. `ticks` are keyed by index."""
    lowest, highest = span

    def across(index: int) -> str:
        return f"{100 * index / (len(line) - 1) if len(line) > 1 else 50:.1f}"

    def down(value: float) -> str:
        return f"{100 * (highest - value) / (highest - lowest):.1f}"

    points = [(across(index), down(value)) for index, value in enumerate(line) if value is not None]
    foot = [(x, "100") for x, _ in (*points[-1:], *points[:1])]
    return Chart(
        rules=[(down(value), label(value)) for value in (lowest, (lowest + highest) // 2, highest)],
        ticks=[(across(index), text) for index, text in ticks.items()],
        line=" ".join(map(",".join, points)),
        area=" ".join(map(",".join, points + foot)),
        marks=[(across(index), down(mark.value), mark) for index, mark in enumerate(marks) if mark],
    )


def date_ticks(moments: Sequence[datetime]) -> dict[int, str]:
    """Labels for the first and the last moment."""
    return {at: date_format(localtime(moments[at]), "j M Y") for at in (0, len(moments) - 1)}
