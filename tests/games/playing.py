"""Playing any game, by its pace."""

from random import Random

from games.queries.match import load_match
from tests.support.client import start
from tests.support.table import LiveTable


class TurnBased:
    def __init__(self, time, match, *players):
        self.time, self.match, self.players = time, match, players

    def play(self, entries=1000):
        """As the game's own bot would, until the history has that many or the match ends."""
        rng = Random(0)
        while (loaded := load_match(self.match["id"])).mover and loaded.match.turn < entries:
            mover = next(each for each in self.players if each.user == loaded.mover.user)
            game, seat = loaded.match.game_type, loaded.mover.number
            steps = game.bot_turn(loaded.position, seat, "medium", rng)
            mover.play({**self.match, "turn": loaded.match.turn}, steps)

    def let_one_go_silent(self):
        self.play(2)
        return next(each for each in self.players if each.view(self.match)["legal_steps"])

    def wait(self, seconds):
        self.time.passes(seconds=seconds)

    def outage(self, seconds):
        self.time.outage(seconds=seconds)


class Live:
    def __init__(self, time, match, *players):
        self.table, self.match, self.players = LiveTable(match, *players), match, players
        self.table.begin()

    def play(self, entries=1000):
        while (row := self.table.row).status == "active" and row.turn < entries:
            self.table.grab(self.players[0])
            self.table.wait(1), self.table.wait(3)  # the verdict, and then the next reveal

    def let_one_go_silent(self):
        self.table.disconnect(self.players[1])
        return self.players[1]

    def wait(self, seconds):
        self.table.wait(seconds)

    def outage(self, seconds):
        self.table.crash(seconds)
        self.table.connect(self.players[0])


def sit_down(game, time, match, *players):
    return (Live if game.is_live else TurnBased)(time, match, *players)


def begin(game, time, *players, **fields):
    match, _ = start(*players, game=game.name, turn_seconds=60, **fields)
    return sit_down(game, time, match, *players)
