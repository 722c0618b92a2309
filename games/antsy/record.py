"""Antsy's part of a record: what chance gave, and playing the history again."""

from games.antsy.rules.grid import HILLS_FOR_PLAYERS
from games.antsy.rules.moves import Entry, deal, play
from games.antsy.rules.notation import step_from_json
from games.antsy.rules.position import Position, Stakes
from games.antsy.rules.ruleset import RULESETS
from games.antsy.rules.standings import places_when_stopped
from games.antsy.rules.table import Tabletop
from games.core.errors import IllegalStep, MalformedStep
from games.records.errors import BadRecord
from games.records.fields import confirm, field, objects, one_of, optional, within
from games.records.format import Json


def hands_json(position: Position) -> list[list[str]]:
    return [list(hand) for hand in position.hands]


def deal_json(start: Position) -> Json:
    return {"hands": hands_json(start), "forbidden": start.table.rondel.forbidden}


def after_json(position: Position, seat: int) -> Json:
    """What an entry's draws and its roll of the die left behind."""
    return {"hand": list(position.hands[seat]), "forbidden": position.table.rondel.forbidden}


def played(position: Position, entry: Json, seed: str) -> Position:
    seat = within(entry, "seat", range(position.table.players))
    kind = one_of(entry, "kind", ("turn", "resign", "timeout"))
    if kind != "resign" and seat != position.table.to_move:
        raise BadRecord(f"It names seat {seat}, but seat {position.table.to_move} is to move.")
    if kind != "turn":
        confirm(entry, steps=[])
    try:
        steps = [step_from_json(step) for step in field(entry, "steps", list)]
        return play(position, Entry(seat, kind, steps), seed)
    except MalformedStep as error:
        raise BadRecord(str(error)) from None
    except IllegalStep as error:
        culprit = "It" if error.index is None else f"Step {error.index}"
        raise BadRecord(f"{culprit} breaks the rule {error.rule}: {error.detail}") from None


class AntsyReplay:
    def __init__(self, record: Json, seed: str) -> None:
        players = len(objects(record, "players"))
        if players not in HILLS_FOR_PLAYERS:
            raise BadRecord(f"Antsy is not played by {players}.")
        ruleset = RULESETS[one_of(record, "ruleset", RULESETS)]
        self._seed = seed
        self._position = deal(ruleset, players, seed, _stakes(record))
        confirm(record, deal=deal_json(self._position))

    @property
    def table(self) -> Tabletop:
        return self._position.table

    def play(self, entry: Json, following: Json | None) -> None:
        self._position = played(self._position, entry, self._seed)
        confirm(entry, after=after_json(self._position, entry["seat"]))

    def places(self) -> tuple[int, ...]:
        return places_when_stopped(self.table)

    def holdings(self) -> Json:
        return {"hands": hands_json(self._position)}

    def ways_to_be_called_off(self) -> list[str]:
        return []


def _stakes(record: Json) -> Stakes:
    if optional(record, "tournament", str) is not None:
        possible = [Stakes.TOURNAMENT]
    else:
        possible = [Stakes.RATED] if field(record, "rated", bool) else [Stakes.CASUAL, Stakes.RATED]
    return Stakes(one_of(record, "stakes", possible))
