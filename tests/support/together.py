"""Requests that arrive at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def at_once(calls):
    barrier = Barrier(len(calls))

    def race(call):
        player, *request = call
        barrier.wait()
        return player.call("POST", *request[:2], headers=dict(request[2:]))

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(race, calls))


def statuses(answers):
    return sorted(answer.status_code for answer in answers)
