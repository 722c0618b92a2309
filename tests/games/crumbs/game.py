from dataclasses import asdict
from typing import Literal, TypedDict

from games.core.errors import MalformedStep
from games.core.game_type import Option, TurnBasedGame
from games.core.shapes import Shapes
from tests.games.crumbs import rules


class HeapJson(TypedDict):
    crumbs: int
    taken: list[int]
    secret: int | None


class TakeStep(TypedDict):
    do: Literal["take"]
    count: int


class SecretsJson(TypedDict):
    secrets: list[int]


class Crumbs(TurnBasedGame):
    name, label, ruleset, seats = "crumbs", "Crumbs", "crumbs-1", range(2, 4)
    shapes = Shapes(
        HeapJson, [TakeStep], ["last_crumb"], ["too_greedy"], record={"deal": SecretsJson | None}
    )
    options = {"most": Option(2, range(2, 5), "How many crumbs a turn may take.")}
    rated_options = "In a rated match a turn takes up to two crumbs."

    def deal(self, deal):
        return rules.deal(deal.players, deal.options["most"], deal.seed)

    def dump(self, position):
        return asdict(position)

    def load(self, stored):
        return rules.Heap(**stored)

    def progress(self, position):
        return position

    def to_move(self, position):
        return position.to_move

    def public_view(self, position, *, is_over):
        return {"crumbs": position.crumbs, "taken": position.taken, "secret": None}

    def private_view(self, position, seat):
        return {"secret": position.secrets[seat]}

    def read_step(self, sent):
        if not isinstance(sent, dict) or type(sent.get("count")) is not int:
            raise MalformedStep("A step needs a count.")
        return {"do": "take", "count": sent["count"]}

    def legal_steps(self, position, seat):
        most = min(position.most, position.crumbs)
        return [{"do": "take", "count": count} for count in range(1, most + 1)]

    def play(self, position, entry, seed):
        return rules.play(position, entry.seat, entry.kind, entry.steps)

    def bot_turn(self, position, seat, level, rng):
        return [rng.choice(self.legal_steps(position, seat))]

    def places(self, position):
        return rules.places(position)

    def replay(self, latest, seed, entries):
        position = rules.deal(len(latest.taken), latest.most, seed)
        for entry in entries:
            position = self.play(position, entry, seed)
        return position

    def complete_record(self, record, position):
        if position and record["seed"]:
            record["deal"] = {"secrets": position.secrets}

    def length(self, players, turn_seconds, options):
        longest = turn_seconds and rules.CRUMBS_A_PLAYER * players * turn_seconds
        return longest and longest // options["most"], longest


GAME = Crumbs()
