"""An evening in a hall."""

from tests.support.hall import FOUR, Hall, in_order


def hall(tour):
    tour.become(tour.al)
    event = Hall(tour.al, [*FOUR, "Eve"], rounds=2, round_seconds=1800)
    tour.stop(f"{event.path}/entrants/", "Taking names")
    event.order("start")
    event.enter(1, 1, in_order(event.tables()[0]))
    for end in ("results", "results/1/2", "projector"):
        tour.stop(f"{event.path}/{end}/", f"In person, {end}")
    for sheet in ("pairings", "slips", "standings"):
        tour.stop(f"{event.path}/print/{sheet}/", f"Printing {sheet}")
