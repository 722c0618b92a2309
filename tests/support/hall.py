"""An event in person, as its organiser reaches it through the API."""

from tests.support.event import Event

FOUR = ["Ada", "Ben", "Cem", "Dot"]


class Hall(Event):
    def __init__(self, director, names=(), **fields):
        super().__init__(director, in_person=True, **fields)
        for name in names:
            self.add(name)

    def add(self, name, expect=201):
        return self.order("entrants", expect, name=name)

    def names(self):
        return [row["username"] for row in self.view()["standings"]]

    def enter(self, round_, table, places, expect=200, **more):
        return self.order("results", expect, round=round_, table=table, places=places, **more)

    def play_round(self, time=None):
        """The earliest name in the alphabet wins."""
        latest = self.view()["rounds"][-1]
        for table in latest["tables"]:
            if table["places"] is None:
                self.enter(latest["number"], table["number"], in_order(table))


def in_order(table, *, backwards=False):
    names = sorted(table["players"], key=str.lower, reverse=backwards)
    return {name: place for place, name in enumerate(names, 1)}


def club_with(owner, *members, role="member", **fields):
    club = owner.post("/clubs", {"name": "Ants", **fields}, 201)
    for member in members:
        member.post(f"/clubs/{club['id']}/join", {"code": club["code"]} if club["code"] else None)
        owner.put(f"/clubs/{club['id']}/members/{member.name}", {"role": role})
    return club["id"]
