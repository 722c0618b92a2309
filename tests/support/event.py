"""A tournament, as its director and entrants reach it through the API."""

from tests.support.client import Player


def club(count):
    return [Player(f"p{number}") for number in range(count)]


class Event:
    def __init__(self, director, entrants=(), **fields):
        fields = {"name": "Cup", "game": "antsy", **fields}
        self.director, self.id = director, director.post("/tournaments", fields, 201)["id"]
        self.path, self.players = f"/tournaments/{self.id}", {}
        for player in entrants:
            self.join(player)

    @classmethod
    def started(cls, director, entrants, **fields):
        event = cls(director, entrants, **fields)
        event.order("start")
        return event

    def join(self, player, expect=200, **body):
        self.players[player.name] = player
        return player.post(f"{self.path}/join", body, expect)

    def order(self, route, expect=200, **body):
        return self.director.post(f"{self.path}/{route}", body, expect)

    def view(self):
        return self.director.get(self.path)

    def tables(self, number=None):
        rounds = self.view()["rounds"]
        return rounds[number - 1 if number else -1]["tables"]

    def points(self):
        return {row["username"]: row["points"] for row in self.view()["standings"]}

    def log(self):
        return [line["kind"] for line in self.director.get(f"{self.path}/log")["results"]][::-1]

    def decide(self, table):
        """The earliest name in the alphabet wins, as the others resign from the last."""
        for name in sorted(table["players"])[:0:-1]:
            self.players[name].resign({"id": table["match"]})

    def play_round(self, time):
        for table in self.tables():
            if table["places"] is None:
                self.decide(table)
        time.passes(seconds=1)

    def play_out(self, time):
        for _ in range(50):
            if (now := self.view())["status"] != "active":
                return now
            self.play_round(time)
        raise AssertionError("It never ends.")
