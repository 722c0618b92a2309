"""Everyone who is on the site, each in a thread, playing match after match until the calm."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from bench.drill.ledger import Json, Letter
from bench.drill.players.accounts import enrol
from bench.drill.players.antsy import CLOCKED, play_antsy, walk_away
from bench.drill.players.client import RETRY_SECONDS, Client, RefusedError, open_match
from bench.drill.players.racer import Bystander, Racer, Walker
from bench.drill.scene import CurtainError, Scene

_RACE: Json = {"game": "speedy_ants"}
_LETTER_SECONDS = 2
_ALL_BUT_RESULTS = ["your_turn.email", "time_low.email"]

Pastime = Callable[[Random], None]


class Crowd:
    def __init__(self, scene: Scene, seed: int) -> None:
        self.scene, self.seed = scene, seed
        self._threads: list[threading.Thread] = []
        # The same few meet in every kind of match, so that their ratings depend on the order.
        self._club = enrol(scene, "member", 4)
        # A player is mailed at most once an hour, so each letter needs a new reader.
        self._readers = enrol(scene, "reader", 400)
        self._walkers = enrol(scene, "walker", 100, _ALL_BUT_RESULTS)
        self._host = enrol(scene, "host", 1)[0]

    @property
    def is_playing(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    def arrive(self, *, short: bool) -> None:
        pastimes: list[Pastime] = [
            *[self._rated_antsy, self._antsy_with_a_bot, self._walk_away_from_antsy] * 2,
            *[self._rated_race, self._race_with_a_bot, self._invite_a_reader],
            partial(self._tournament, CLOCKED | {"format": "swiss", "rounds": 3}),
        ]
        if not short:  # these take a minute to wind down
            pastimes.append(partial(self._tournament, _RACE | {"format": "knockout"}))
            self._in_thread(self._walk_away_from_a_race)
        for number, pastime in enumerate(pastimes):
            self._in_thread(partial(self._repeat, pastime, Random(f"{self.seed} {number}")))

    def _rated_antsy(self, rng: Random) -> None:
        pair = rng.sample(self._club, 2)
        play_antsy(open_match(pair, **CLOCKED, rated=True), pair, rng, rng.randint(6, 14))

    def _antsy_with_a_bot(self, rng: Random) -> None:
        one, level = rng.sample(self._club, 1), rng.choice(["easy", "medium"])
        play_antsy(open_match(one, **CLOCKED, bots=[level]), one, rng, rng.randint(16, 30))

    def _walk_away_from_antsy(self, rng: Random) -> None:
        self.scene.pause(rng.uniform(0, 4))
        if not self.scene.calm.is_set():
            walk_away(self._walkers.pop(), rng.choice(self._club), rng)

    def _rated_race(self, rng: Random) -> None:
        pair = rng.sample(self._club, 2)
        self._race(open_match(pair, **_RACE, rated=True), pair, rng, rng.randint(5, 30))

    def _race_with_a_bot(self, rng: Random) -> None:
        one = rng.sample(self._club, 1)
        match_id = open_match(one, **_RACE, bots=["hard"], options={"pause_ms": 800})
        self._race(match_id, one, rng, 99)

    def _walk_away_from_a_race(self) -> None:
        stayer, walker, rng = self._host, self._walkers.pop(), Random(self.seed)
        match_id = open_match([stayer, walker], **_RACE, rated=True)
        self.scene.ledger.walkers[match_id] = walker.name
        self._together([Walker(walker, match_id, rng).race, Bystander(stayer, match_id, rng).race])

    def _invite_a_reader(self, rng: Random) -> None:
        name = self._readers.pop().name
        match_id = open_match([self._host], game="antsy", invite=[name])
        self.scene.ledger.unanswered.add(match_id)
        self.scene.ledger.letters.append(Letter(name, match_id, "invites you"))
        self.scene.pause(_LETTER_SECONDS)

    def _tournament(self, fields: Json, rng: Random) -> None:
        created = self._host.post("/tournaments", {"name": "Drill", "rated": True, **fields})
        path, played = f"/tournaments/{created['id']}", set[str]()
        for member in self._club:
            member.post(f"{path}/join")
        self._host.post(f"{path}/start")
        while (event := self._host.get(path))["status"] == "active":
            tables = [each for each in event["rounds"][-1]["tables"] if each["match"] not in played]
            played.update(table["match"] for table in tables)
            self._together(
                [
                    partial(self._table, fields["game"], each, Random(rng.random()))
                    for each in tables
                ]
            )
            self.scene.pause(0.7)

    def _table(self, game: str, table: Json, rng: Random) -> None:
        players = [member for member in self._club if member.name in table["players"]]
        play = play_antsy if game == "antsy" else self._race
        play(table["match"], players, rng, rng.randint(4, 7))

    def _race(self, match_id: str, players: Sequence[Client], rng: Random, rounds: int) -> None:
        racers = [Racer(player, match_id, Random(rng.random()), rounds) for player in players]
        self._together([racer.race for racer in racers])

    def _repeat(self, pastime: Pastime, rng: Random) -> None:
        while not self.scene.calm.is_set():
            try:
                pastime(rng)
            except RefusedError as refusal:  # play goes on, so that the other checks have their say
                self.scene.ledger.surprises.append(f"Refused: {refusal}")
                self.scene.pause(RETRY_SECONDS)

    def _together(self, works: Sequence[Callable[[], None]]) -> None:
        for thread in [self._in_thread(work) for work in works]:
            thread.join()

    def _in_thread(self, work: Callable[[], None]) -> threading.Thread:
        def run() -> None:
            try:
                work()
            except CurtainError:
                pass
            except Exception as error:
                self.scene.ledger.surprises.append(f"A client stopped: {error!r}")

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        self._threads.append(thread)
        return thread
