"""Speedy Ants' part of a match record: the deal, and judging every round again."""

from games.core.game_type import Json
from games.records.fields import BadRecord, confirm, field, objects, one_of, optional, within
from games.records.replay import BaseReplay
from games.speedy_ants.rules import position as moves
from games.speedy_ants.rules.cards import colour_of
from games.speedy_ants.rules.position import RULESET, Departure, Position
from games.speedy_ants.rules.table import PLAYERS, Count, Ending, Tabletop
from games.speedy_ants.rules.verdict import Grab, Verdict, judge

_DEPARTURES = (Ending.RESIGN, Ending.TIMEOUT)


def anthill_json(table: Tabletop) -> Json:
    return {"anthill": list(table.anthill)}


def won_json(table: Tabletop) -> list[list[int]]:
    return [list(pile) for pile in table.won]


def complete_record(record: Json, table: Tabletop | None) -> None:
    record["deal"] = anthill_json(table) if table else None
    if record["result"]:
        record["result"]["won"] = won_json(table) if table else None


class Replay(BaseReplay):
    def __init__(self, record: Json, seed: str) -> None:
        players = objects(record, "players")
        if len(players) not in (1, *PLAYERS):
            raise BadRecord(f"Speedy Ants is not played by {len(players)}.")
        one_of(record, "ruleset", [RULESET])
        count = Count(one_of(field(record, "options", dict), "count", list(Count)))
        self._seed = seed
        self._has_bots = any(field(player, "is_bot", bool) for player in players)
        self._position = moves.deal(len(players), count, seed)
        self._may_grab = self.progress.staying  # those who leave in a round may have grabbed in it
        confirm(record, deal=anthill_json(self.progress))

    @property
    def progress(self) -> Tabletop:
        return self._position.table

    def play(self, entry: Json, following: Json | None) -> None:
        kind = one_of(entry, "kind", ("round", *_DEPARTURES))
        if kind == "round":
            self._play_round(entry, following)
            return
        seat = within(entry, "seat", range(self.progress.players))
        if seat in self.progress.left:
            raise BadRecord(f"Seat {seat} has left already.")
        self._position = moves.leave(self._position, Departure(seat, Ending(kind)))

    def may_follow_the_end(self, last: Json, entry: Json) -> bool:
        """Allows the departure that closed the last round, which is stored after that round."""
        losers = [seat for seat in self.progress.staying if seat != last.get("winner")]
        is_duel = last.get("kind") == "round" and len(self.progress.staying) == 2
        return is_duel and any(_leaves_with(last, entry, seat) for seat in losers)

    def places(self) -> tuple[int, ...]:
        return self.progress.places()

    def holdings(self) -> Json:
        return {"won": won_json(self.progress)}

    def ways_to_be_called_off(self) -> list[str]:
        return [Ending.ABANDONED] if self.progress.round else [Ending.ABANDONED, Ending.NOT_READY]

    def _play_round(self, entry: Json, following: Json | None) -> None:
        revealed = moves.reveal(self._position)
        verdict = self._judge(revealed, entry, following)
        confirm(
            entry,
            round=verdict.round,
            ant={"value": verdict.ant, "colour": colour_of(verdict.ant)},
            targets=verdict.targets,
            winner=verdict.winner,
            seat=verdict.winner,
            returned=verdict.returned,
        )
        for stated, grab in zip(entry["grabs"], verdict.grabs, strict=True):
            confirm(stated, right=verdict.is_right(grab))
        if not self._is_margin_over_a_bot(optional(entry, "margin_ms", int), verdict):
            confirm(entry, margin_ms=verdict.margin_ms)
        self._position = moves.settle(revealed, verdict, self._seed)
        self._may_grab = self.progress.staying

    def _judge(self, revealed: Position, entry: Json, following: Json | None) -> Verdict:
        table, grabs = revealed.table, self._grabs(entry)
        if "void" in entry and field(entry, "void", bool):
            return judge(table, grabs, void=True)
        cut_short = field(entry, "returned", bool)
        stated = optional(entry, "winner", int), optional(entry, "margin_ms", int)
        verdict = judge(table, grabs, cut_short=cut_short)
        if len(table.staying) > 2 or (verdict.winner, verdict.margin_ms) == stated:
            return verdict
        # When one of the last two leaves, the round is judged without them. Their leaving is
        # stored just after it.
        for seat in table.staying:
            without = judge(table.left_by(seat), grabs, cut_short=True)
            if without.winner == stated[0] and _leaves_with(entry, following, seat):
                return without
        return verdict

    def _grabs(self, entry: Json) -> list[Grab]:
        grabs, awaited = [], set(self._may_grab)
        for arrival, grab in enumerate(objects(entry, "grabs")):
            seat = within(grab, "seat", range(self.progress.players))
            if seat not in awaited:
                raise BadRecord(f"Seat {seat} grabs twice, or after leaving.")
            awaited.remove(seat)
            reaction_ms = field(grab, "reaction_ms", int)
            if reaction_ms < 0:
                raise BadRecord(f"Seat {seat} grabs before the reveal.")
            grabs.append(Grab(seat, field(grab, "card", int), reaction_ms, arrival, reaction_ms))
        return grabs

    def _is_margin_over_a_bot(self, margin_ms: int | None, verdict: Verdict) -> bool:
        """A grab that a bot was about to make can narrow the margin, and is not recorded."""
        if not self._has_bots or verdict.winner is None or margin_ms is None or margin_ms < 0:
            return False
        return verdict.margin_ms is None or margin_ms < verdict.margin_ms


def _leaves_with(entry: Json, following: Json | None, seat: int) -> bool:
    if following is None or following.get("kind") not in _DEPARTURES:
        return False
    return (following.get("seat"), following.get("at")) == (seat, entry.get("at"))
