"""Antsy's part of a match record: the deal and the draws, and replaying the history."""

from contextlib import suppress

from games.antsy.rules.board import HILLS_FOR_PLAYERS
from games.antsy.rules.moves import Move, deal, deal_again, play
from games.antsy.rules.position import Position, Stakes
from games.antsy.rules.ruleset import ANTSY_1, RULESETS
from games.antsy.rules.steps import step_from_json
from games.antsy.rules.table import Tabletop, places_when_stopped
from games.core.errors import IllegalStep, MalformedStep
from games.core.game_type import Json
from games.records.fields import BadRecord, confirm, field, objects, one_of, optional, within
from games.records.replay import BaseReplay


def hands_json(position: Position) -> list[list[str]]:
    return [list(hand) for hand in position.hands]


def deal_json(start: Position) -> Json:
    return {"hands": hands_json(start), "forbidden": start.table.rondel.forbidden}


def after_json(position: Position, seat: int) -> Json:
    """The hand and the forbidden segment after an entry's draws and roll of the die."""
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
        return play(position, Move(seat, kind, steps), seed)
    except MalformedStep as error:
        raise BadRecord(str(error)) from None
    except IllegalStep as error:
        culprit = "It" if error.index is None else f"Step {error.index}"
        raise BadRecord(f"{culprit} breaks the rule {error.rule}: {error.detail}") from None


def complete_record(record: Json, latest: Position | None) -> None:
    """Only the latest position is stored, so earlier hands are dealt again from the seed."""
    record["stakes"] = latest.stakes if latest else None
    if record["result"]:
        record["result"]["hands"] = hands_json(latest) if latest else None
    if latest and (seed := record["seed"]):
        position = deal_again(latest, seed)
        record["deal"] = deal_json(position)
        with suppress(BadRecord):  # still export a broken history, so that it can be examined
            for entry in record["history"]:
                position = played(position, entry, seed)
                entry["after"] = after_json(position, entry["seat"])


class Replay(BaseReplay):
    def __init__(self, record: Json, seed: str) -> None:
        players = len(objects(record, "players"))
        if players not in HILLS_FOR_PLAYERS:
            raise BadRecord(f"Antsy is not played by {players}.")
        ruleset = RULESETS[one_of(record, "ruleset", RULESETS)]
        self._seed, self._options = seed, field(record, "options", dict)
        if self._options.get("ruleset", ANTSY_1.name) != ruleset.name:
            raise BadRecord("Its 'options' name another mat than its 'ruleset'.")
        self._position = deal(ruleset, players, seed, _stakes(record))
        confirm(record, deal=deal_json(self._position))

    @property
    def progress(self) -> Tabletop:
        return self._position.table

    def play(self, entry: Json, following: Json | None) -> None:
        self._position = played(self._position, entry, self._seed)
        confirm(entry, after=after_json(self._position, entry["seat"]))

    def places(self) -> tuple[int, ...]:
        return places_when_stopped(self.progress)

    def holdings(self) -> Json:
        return {"hands": hands_json(self._position)}

    def explain_seating(self, stated: list[int], drawn: list[int]) -> str | None:
        """Ages and confessions are private, so any one player may have been moved to an end."""
        orders = [[index for index in drawn if index != moved] for moved in drawn]
        is_possible = stated[1:] in orders or stated[:-1] in orders
        if is_possible and self._options.get("first_player") == "rulebook":
            return "who went first or last, which an age or a confession decided"
        return None


def _stakes(record: Json) -> Stakes:
    if optional(record, "tournament", str) is not None:
        possible = [Stakes.TOURNAMENT]
    else:
        possible = [Stakes.RATED] if field(record, "rated", bool) else [Stakes.CASUAL, Stakes.RATED]
    return Stakes(one_of(record, "stakes", possible))
