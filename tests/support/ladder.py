"""A league, as its director and players reach it through the API."""


class Ladder:
    def __init__(self, director, players=(), **fields):
        fields = {"name": "Ladder", "game": "antsy", **fields}
        self.director, self.id = director, director.post("/leagues", fields, 201)["id"]
        self.path, self.players = f"/leagues/{self.id}", {}
        for player in players:
            self.join(player)

    @classmethod
    def started(cls, director, players, **fields):
        ladder = cls(director, players, **fields)
        ladder.order("start")
        return ladder

    def join(self, player, expect=200):
        self.players[player.name] = player
        return player.post(f"{self.path}/join", expect=expect)

    def order(self, route, expect=200):
        return self.director.post(f"{self.path}/{route}", expect=expect)

    def view(self):
        return self.director.get(self.path)

    def events(self, season=0):
        divisions = self.view()["seasons"][season - 1]["divisions"]
        return [self.director.get(f"/tournaments/{each['tournament']}") for each in divisions]

    def divisions(self, season=0):
        """Each one's names, as they stand."""
        return [[row["username"] for row in each["standings"]] for each in self.events(season)]

    def unfinished(self):
        rounds = [each for event in self.events() for each in event["rounds"]]
        return [table for each in rounds for table in each["tables"] if table["places"] is None]

    def decide(self, loser=min, sparing=()):
        """By default the later name in the alphabet wins, which upsets the seeding."""
        for table in self.unfinished():
            if not set(table["players"]) & set(sparing):
                self.players[loser(table["players"])].resign({"id": table["match"]})
