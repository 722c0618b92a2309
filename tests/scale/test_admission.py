"""How many live tables a process takes, and in what order."""

import asyncio
from collections import deque
from itertools import repeat
from types import SimpleNamespace

import pytest

from games.sockets.live.admission import ALWAYS_ADMITTED, Admission, Load
from games.sockets.live.lateness import LoopWatch
from games.sockets.live.process import Process
from games.sockets.live.referee import TableReferee


class Hall:
    """Its tables ask for room as their referees do: on coming, and whenever they are woken."""

    def __init__(self):
        self.admission, self.tables, self.started, self._woken = Admission(), {}, [], deque()

    def come(self, name, *players):
        self.tables[name] = lambda: self._woken.append(name), players or [name]
        self._woken.append(name)
        self._settle()

    def end(self, name):
        self.admission.note(self.tables[name][0])
        self._settle()

    def run(self, seconds, load_of):
        for _ in range(seconds):
            self.admission.review(load_of(len(self.admission.playing)))
            self._settle()
        return len(self.admission.playing)

    def _settle(self):
        while self._woken:
            wake, players = self.tables[name := self._woken.popleft()]
            if wake not in self.admission.playing:
                has_room = self.admission.has_room_for(wake)
                self.started += [name] if has_room else []
                self.admission.note(wake, players, is_playing=has_room, is_waiting=not has_room)


def hall_of(tables):
    hall = Hall()
    for name in range(tables):
        hall.come(name)
    return hall


@pytest.mark.parametrize("fills_a_core", [100, 600])
def test_it_takes_as_many_as_this_machine_can_bear_in_order_of_arrival(fills_a_core):
    hall = hall_of(1000)
    playing = hall.run(120, lambda playing: Load(playing / fills_a_core, 0, 0))
    assert 0.4 < playing / fills_a_core < 0.55
    assert hall.started == list(range(playing))


@pytest.mark.parametrize("trouble", [Load(1, 0, 0), Load(0.1, 0.5, 0), Load(0.1, 0, 1)])
def test_a_busy_or_stalled_loop_or_a_slow_disk_stops_new_matches_but_none_under_way(trouble):
    hall = hall_of(60)
    assert hall.run(10, lambda _: Load(0.1, 0, 0)) == 60
    hall.run(5, lambda _: trouble)
    hall.come("late")
    hall.end(0)
    assert (hall.run(5, lambda _: trouble), "late" in hall.started) == (59, False)
    assert hall.run(10, lambda _: Load(0.1, 0, 0)) == 60


def test_an_account_with_many_tables_gives_way():
    hall = Hall()
    for name in range(2 * ALWAYS_ADMITTED):
        hall.come(name, "greedy")
    hall.come("with greedy", "greedy", "al")
    hall.come("others", "bo", "cy")
    hall.end(0), hall.end(1), hall.end(2)
    assert hall.started[ALWAYS_ADMITTED:] == ["with greedy", "others", ALWAYS_ADMITTED]


@pytest.mark.parametrize(("lateness", "naps"), [([0], 0), ([30, 30, 0], 2), (repeat(30), 20)])
def test_other_work_waits_while_the_loop_is_behind_but_not_for_long(monkeypatch, lateness, naps):
    watch, readings, slept = LoopWatch(), iter(lateness), []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: len(slept) * 0.0051)
    monkeypatch.setattr("games.sockets.live.lateness.time", clock)
    monkeypatch.setattr(watch, "late_ms", lambda: next(readings))
    watch.give_way()
    assert len(slept) == naps


def test_a_table_that_keeps_failing_does_not_hold_up_the_queue(monkeypatch):
    async def fail(self):
        raise ValueError

    async def queue_behind_it():
        called = asyncio.Event()
        process.admission.note(TableReferee("broken").wake, [1], is_waiting=True)
        process.admission.note(called.set, [2], is_waiting=True)
        assert not process.admission.has_room_for(called.set)
        process.has_lease.set()
        await asyncio.wait_for(called.wait(), 10)
        assert process.admission.has_room_for(called.set)

    monkeypatch.setattr("games.sockets.live.referee.PROCESS", process := Process())
    monkeypatch.setattr(TableReferee, "_step", fail)
    asyncio.run(queue_behind_it())
