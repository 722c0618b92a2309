"""Whether the players sit where the seed put them."""

from games.antsy.rules.seating import Entrant, playing_order
from games.records.errors import BadRecord
from games.records.fields import field, objects, optional
from games.records.format import Json


def check_seating(record: Json, seed: str) -> list[str]:
    """Returns what had to be taken on trust."""
    seats = [field(player, "seat", int) for player in objects(record, "players")]
    if sorted(seats) != list(range(len(seats))):
        raise BadRecord("The players' seats must run from 0, each once.")
    if optional(record, "tournament", str) is not None:
        return ["the seating, which the tournament's pairing decided"]

    stated = [seats.index(seat) for seat in range(len(seats))]
    drawn = playing_order([Entrant()] * len(seats), seed, by_rulebook=False)
    by_rulebook = field(record, "options", dict).get("first_player") == "rulebook"
    if stated == drawn:
        return []
    if by_rulebook and stated in _with_one_moved_to_an_end(drawn):
        return ["who went first or last, which an age or a confession decided"]
    raise BadRecord("The players do not sit in the order that the seed gives.")


def _with_one_moved_to_an_end(order: list[int]) -> list[list[int]]:
    """Ages and confessions are private, so any player may be the one whom the rulebook moved."""
    orders = []
    for moved in order:
        rest = [index for index in order if index != moved]
        orders += [[moved, *rest], [*rest, moved]]
    return orders
