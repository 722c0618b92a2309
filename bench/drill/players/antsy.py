"""Playing Antsy through REST."""

from collections.abc import Sequence
from random import Random

from bench.drill.ledger import AcknowledgedTurn, Json, Letter
from bench.drill.players.client import Client, open_match
from bench.drill.scene import TURN_SECONDS

CLOCKED: Json = {"game": "antsy", "turn_seconds": TURN_SECONDS}
_TURNS_TO_SHOW_LIFE = 2
_SHARE_SENT_TWICE = 0.15
_LOOK_SECONDS = 0.7


def play_antsy(match_id: str, players: Sequence[Client], rng: Random, turns: int) -> None:
    """Someone resigns after `turns`, or once the match has moved on since the last fault."""
    scene, looker = players[0].scene, players[0]
    by_name = {player.name: player for player in players}
    while (match := looker.view(match_id))["status"] == "active":
        if scene.calm.is_set():
            turns = min(turns, match["turn"] + _TURNS_TO_SHOW_LIFE)
        if match["turn"] >= turns:
            rng.choice(players).resign(match_id)
        elif match["legal_steps"]:
            _take_turn(looker, match, rng)
            looker = players[(players.index(looker) + 1) % len(players)]
            scene.pause(rng.uniform(0.3, 1.2))
        elif mover := by_name.get(match["players"][match["state"]["to_move"]]["username"]):
            looker = mover
        else:
            scene.pause(_LOOK_SECONDS)  # for the site's bot


def walk_away(walker: Client, opponent: Client, rng: Random) -> None:
    """The walker leaves for good once setup is over, and the opponent watches the clock."""
    ledger = walker.scene.ledger
    match_id = open_match([opponent, walker], **CLOCKED, rated=True)
    seated = [opponent, walker] if opponent.view(match_id)["you"] == 0 else [walker, opponent]
    for player in seated + seated[: seated.index(walker)]:
        _take_turn(player, player.view(match_id), rng)
    ledger.walkers[match_id] = walker.name
    ledger.letters.append(Letter(walker.name, match_id, "is over"))
    while opponent.view(match_id)["status"] == "active":
        walker.scene.pause(2 * _LOOK_SECONDS)


def _take_turn(player: Client, match: Json, rng: Random) -> None:
    path = f"/matches/{match['id']}/turns"
    turn = {"turn": match["turn"], "steps": [rng.choice(match["legal_steps"])]}
    if following := player.post(f"{path}/preview", turn)["legal_steps"]:
        turn["steps"].append(rng.choice(following))
    for _ in range(1 + (rng.random() < _SHARE_SENT_TWICE)):  # as if the answer had been lost
        is_new = player.call("POST", path, turn).status_code == 201
        acknowledged = AcknowledgedTurn(
            match["id"], turn["turn"], player.name, turn["steps"], is_new
        )
        player.scene.ledger.turns.append(acknowledged)
