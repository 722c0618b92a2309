"""A race and its verdicts as the JSON that is stored. Stored matches depend on these names."""

from games.core.game_type import Json
from games.speedy_ants.rules.position import Position
from games.speedy_ants.rules.race import Phase, Race
from games.speedy_ants.rules.table import Count, Ending, Tabletop
from games.speedy_ants.rules.verdict import Grab, Verdict


def verdict_to_json(verdict: Verdict) -> Json:
    grabs = [grab._asdict() for grab in verdict.grabs]
    return {**verdict._asdict(), "targets": list(verdict.targets), "grabs": grabs}


def verdict_from_json(data: Json) -> Verdict:
    grabs = tuple(Grab(**grab) for grab in data["grabs"])
    return Verdict(**{**data, "targets": tuple(data["targets"]), "grabs": grabs})


def race_to_json(race: Race) -> Json:
    table = race.table
    return {
        "count": table.count,
        "anthill": list(table.anthill),
        "won": [list(pile) for pile in table.won],
        "round": table.round,
        "ant": table.ant,
        "left": list(table.left),
        "ending": table.ending,
        "stack": list(race.position.stack),
        "pause_ms": race.pause_ms,
        "bots": list(race.bots),
        "since": race.since,
        "phase": race.phase,
        "ready": list(race.ready),
        "grabs": [grab._asdict() for grab in race.grabs],
        "coming": [grab._asdict() for grab in race.coming],
        "verdict": race.verdict and verdict_to_json(race.verdict),
        "in_tournament": race.in_tournament,
        **({"stopped_until": race.stopped_until} if race.stopped_until else {}),
    }


def race_from_json(data: Json) -> Race:
    table = Tabletop(
        count=Count(data["count"]),
        anthill=tuple(data["anthill"]),
        won=tuple(map(tuple, data["won"])),
        round=data["round"],
        ant=data["ant"],
        left=tuple(data["left"]),
        ending=data["ending"] and Ending(data["ending"]),
    )
    return Race(
        position=Position(table, tuple(data["stack"])),
        pause_ms=data["pause_ms"],
        bots=list(data["bots"]),
        since=data["since"],
        phase=Phase(data["phase"]),
        ready=list(data["ready"]),
        grabs=[Grab(**grab) for grab in data["grabs"]],
        coming=[Grab(**grab) for grab in data["coming"]],
        verdict=data["verdict"] and verdict_from_json(data["verdict"]),
        in_tournament=data["in_tournament"],
        stopped_until=data.get("stopped_until"),
    )
