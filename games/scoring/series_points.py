"""A points table over several events, in which each player's best few count."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

Player = int | str  # an account's id, or the name of somebody who has none


class Score(NamedTuple):
    event: str
    place: int
    points: int
    counts: bool


class Total(NamedTuple):
    player: Player
    place: int
    points: int
    scores: list[Score]  # in the events' order


def points_table(
    events: Iterable[tuple[str, Mapping[Player, int]]], scale: Sequence[int], best: int | None
) -> list[Total]:
    """Takes each event's places. The scale's last figure goes to every lower place too.

    Equal totals are split by the best place, then the next best and so on, counted or not.
    """
    placed: dict[Player, list[tuple[str, int]]] = defaultdict(list)
    for event, places in events:
        for player, place in places.items():
            placed[player].append((event, place))
    totals = sorted((_total(*each, scale, best) for each in placed.items()), key=_merit)
    for index, total in enumerate(totals):
        is_level = index > 0 and _merit(total) == _merit(totals[index - 1])
        totals[index] = total._replace(place=totals[index - 1].place if is_level else index + 1)
    return totals


def _total(
    player: Player, placed: list[tuple[str, int]], scale: Sequence[int], best: int | None
) -> Total:
    counted = {event for event, _ in sorted(placed, key=lambda each: each[1])[:best]}
    scores = [
        Score(event, place, scale[min(place, len(scale)) - 1], event in counted)
        for event, place in placed
    ]
    return Total(player, 0, sum(each.points for each in scores if each.counts), scores)


def _merit(total: Total) -> tuple[float, ...]:
    """Lowest first. Any place beats not having played."""
    return -total.points, *sorted(each.place for each in total.scores), float("inf")
