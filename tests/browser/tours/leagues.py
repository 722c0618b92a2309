"""A league, from its form to its second season."""

from tests.support.ladder import Ladder
from tests.support.site import wait_for


def league(tour):
    tour.become(tour.al)
    tour.stop("/leagues/new/")
    ladder = Ladder(tour.al, [tour.bo, tour.cy])
    tour.stop(f"{ladder.path}/", "A league, before its first season")
    tour.click("Join")
    tour.look("A league, joined", ".note.success")
    ladder.players["al"] = tour.al
    ladder.order("start")
    wait_for(ladder.unfinished)
    tour.stop(f"{ladder.path}/", "A league, running")
    ladder.decide()
    wait_for(lambda: ladder.view()["starts_at"])
    tour.stop(f"{ladder.path}/", "A league, between seasons")
    tour.stops(f"{ladder.path}/direct/", "/leagues/")
