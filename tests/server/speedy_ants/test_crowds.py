from contextlib import ExitStack

import pytest

from tests.speedy_ants.support.racer import BRISK, Racer
from tests.support.client import start


@pytest.mark.once
def test_one_more_socket_at_a_table_is_not_announced_to_the_rest(site):
    al, bo = site.players(2)
    match, _ = start(al, bo, **BRISK)
    with ExitStack() as sockets:
        first = Racer(sockets.enter_context(al.socket(match)))
        for _ in range(10):
            for more in (al.socket(match), site.socket(match)):
                Racer(sockets.enter_context(more)).next("connections")
        sockets.enter_context(bo.socket(match))
        while not all(line["connected"] for line in first.next("connections")["players"]):
            pass
    # Al came, his line may have been measured, and Bo came.
    assert sum(frame["type"] == "connections" for frame in first.seen) <= 4
