"""Speedy Ants as JSON. The stack and other seats' undecided grabs are never read here."""

from typing import Any

from games.speedy_ants.rules.cards import colour_of
from games.speedy_ants.rules.race import Phase, Race
from games.speedy_ants.rules.verdict import Verdict


def ant_json(ant: int) -> dict[str, Any]:
    return {"value": ant, "colour": colour_of(ant)}


def race_state_json(race: Race, *, is_over: bool) -> dict[str, Any]:
    """As a spectator sees it. The site may have ended it in the middle of a round."""
    table = race.table
    return {
        "phase": Phase.OVER if is_over else race.phase,
        "ready": list(race.ready),
        "round": table.round,
        "ant": None if table.ant is None or is_over else ant_json(table.ant),
        "grabbed": False,
        "card": None,
        "anthill": list(table.anthill),
        "won": [[ant_json(ant) for ant in pile] for pile in table.won],
        "left": list(table.left),
        "stack_size": len(race.position.stack),
        "verdict": verdict_json(race.verdict) if race.verdict else None,
    }


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "round": verdict.round,
        "winner": verdict.winner,
        "grabs": [
            {
                "seat": grab.seat,
                "card": grab.card,
                "reaction_ms": grab.reaction_ms,
                "right": verdict.is_right(grab),
            }
            for grab in verdict.grabs
        ],
        "ant": ant_json(verdict.ant),
        "targets": list(verdict.targets),
        "margin_ms": verdict.margin_ms,
        "returned": verdict.returned,
    }
