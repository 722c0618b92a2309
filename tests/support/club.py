"""A club, as its owner and members reach it through the API."""

from tests.support.event import Event


class Club:
    def __init__(self, owner, members=(), organisers=(), **fields):
        made = owner.post("/clubs", {"name": "Hill Dwellers", **fields}, 201)
        self.owner, self.id, self.code = owner, made["id"], made["code"]
        self.path = f"/clubs/{self.id}"
        for player in (*members, *organisers):
            self.join(player, code=self.code)
            self.appoint(player, "organiser" if player in organisers else "member")

    def join(self, player, expect=200, **body):
        return player.post(f"{self.path}/join", body, expect)

    def leave(self, player, expect=200):
        return player.post(f"{self.path}/leave", None, expect)

    def appoint(self, player, role, expect=200, by=None):
        return (by or self.owner).put(f"{self.path}/members/{player.name}", {"role": role}, expect)

    def remove(self, player, expect=200, by=None):
        return (by or self.owner).delete(f"{self.path}/members/{player.name}", expect)

    def announce(self, text, expect=201, by=None):
        return (by or self.owner).post(f"{self.path}/announcements", {"text": text}, expect)

    def roles(self, reader=None):
        listed = (reader or self.owner).get(f"{self.path}/members")["results"]
        return {member["username"]: member["role"] for member in listed}

    def event(self, entrants=(), **fields):
        return Event(self.owner, entrants, club=self.id, **fields)


def notices(player):
    return [notice["text"] for notice in player.get("/notices")["results"]]
