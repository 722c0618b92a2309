"""Speedy Ants as JSON. The stack and other seats' undecided grabs are never read here."""

from typing import Annotated, TypedDict

from games.core.instants import from_ms
from games.core.shapes import Time, doc, words
from games.serializers.encoding import from_row, time_json
from games.speedy_ants.rules.cards import Colour, colour_of
from games.speedy_ants.rules.race import Phase, Race
from games.speedy_ants.rules.verdict import Verdict


class AntJson(TypedDict):
    value: int
    colour: Annotated[str, words("Colour", Colour)]


class GrabJson(TypedDict):
    seat: int
    card: int
    reaction_ms: Annotated[int, doc("As credited by the server.")]
    right: bool


class VerdictJson(TypedDict):
    round: int
    winner: int | None
    grabs: Annotated[list[GrabJson], doc("In order of arrival.")]
    ant: AntJson
    targets: Annotated[list[int], doc("The right card for each seat.")]
    margin_ms: Annotated[int | None, doc("Null if nobody else was close.")]
    returned: Annotated[bool, doc("The ant is back in the stack: void, or cut short.")]
    void: Annotated[bool, doc("The site could not time the round fairly, so nobody won it.")]


class RaceStateJson(TypedDict):
    phase: Annotated[str, words("Phase", Phase)]
    stopped_until: Annotated[Time | None, doc("While `queued` for a planned stop, its end.")]
    ready: list[int]
    round: Annotated[int, doc("The latest revealed; 0 before the first.")]
    ant: AntJson | None
    grabbed: Annotated[bool, doc("Whether the caller has, in the round under way.")]
    card: Annotated[int | None, doc("What the caller grabbed.")]
    anthill: list[int]
    won: Annotated[list[list[AntJson]], doc("By seat.")]
    left: list[int]
    stack_size: int
    verdict: Annotated[VerdictJson | None, doc("The latest.")]


def ant_json(ant: int) -> AntJson:
    return {"value": ant, "colour": colour_of(ant)}


def race_state_json(race: Race, *, is_over: bool) -> RaceStateJson:
    """As a spectator sees it. The site may have ended it in the middle of a round."""
    table, is_queued = race.table, race.is_queued and not is_over
    return {
        "phase": Phase.OVER if is_over else race.phase,
        "stopped_until": time_json(from_ms(race.stopped_until)) if is_queued else None,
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


def verdict_json(verdict: Verdict) -> VerdictJson:
    grabs = [from_row(GrabJson, grab, right=verdict.is_right(grab)) for grab in verdict.grabs]
    ant, targets = ant_json(verdict.ant), list(verdict.targets)
    return from_row(VerdictJson, verdict, grabs=grabs, ant=ant, targets=targets)
