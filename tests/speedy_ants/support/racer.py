"""A program at a live table, over a real socket."""

import json

from tests.support.client import start
from tests.support.openapi import check_frame
from tests.support.site import next_frame


class Racer:
    """It never answers pings, so the server credits it with no round trip."""

    def __init__(self, socket):
        self.socket = socket
        self.match = next_frame(socket)["match"]
        self.seat = self.match["you"]
        self.seen = []

    def send(self, kind, **fields):
        frame = {"type": kind, **fields}
        check_frame(self.socket.request.path, "client", frame)
        self.socket.send(json.dumps(frame))

    def next(self, *kinds):
        while True:
            self.seen.append(frame := next_frame(self.socket))
            if frame["type"] == "snapshot":
                self.match = frame["match"]
            if frame["type"] in kinds:
                return frame

    def until(self, **wanted):
        while any(self.match["state"][name] != value for name, value in wanted.items()):
            self.next("snapshot")
        return self.match["state"]

    def grab(self, miss_by=0, **fields):
        state = self.until(phase="race")
        self.send("grab", round=state["round"], card=target(state) + miss_by, **fields)

    def refusal(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))  # it need not fit any schema
        return self.next("error")["code"]


def target(state):
    ant = state["ant"]
    return ant["value"] + sum(a["colour"] == ant["colour"] for pile in state["won"] for a in pile)


BRISK = {"game": "speedy_ants", "options": {"pause_ms": 200}}


def begin(sit, *players):
    match, _ = start(*players, **BRISK)
    racers = [sit(player, match) for player in players]
    for racer in racers:
        racer.send("ready")
    return match, racers
