"""Standings and a bracket as they are stored. A reader decodes only the lines that it shows."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Self

import msgspec

from games.scoring.bracket import Bracket
from games.scoring.formats import Knockout, PairingSystem
from games.scoring.played import Field, RoundResult
from games.scoring.results import Result, ResultKind
from games.scoring.standings import Standing


class Cell(msgspec.Struct, array_like=True, gc=False):
    kind: ResultKind
    points: float
    place: int | None
    table: int | None  # from 1
    opponents: list[int]


class Line(msgspec.Struct, array_like=True, gc=False):
    entrant: int
    place: int
    points: float
    buchholz_cut_1: float | None
    buchholz: float | None
    sonneborn_berger: float | None
    head_to_head: float | None
    results: list[Cell]


_read_line = msgspec.json.Decoder(Line).decode


class Scoresheet(msgspec.Struct):
    rounds: int
    entrants: list[int]  # best first
    encoded_lines: list[msgspec.Raw]  # likewise
    bracket: Bracket | None

    @classmethod
    def of(cls, system: PairingSystem, field: Field, rounds: Sequence[RoundResult]) -> Self:
        if rounds:
            lines = [_line(each) for each in system.standings(field, rounds)]
        else:  # all are level, however many there are
            level = _line(system.standings(Field((0,)), ())[0])
            lines = [msgspec.structs.replace(level, entrant=each) for each in field.entrants]
        return cls(
            len(rounds),
            [line.entrant for line in lines],
            [msgspec.Raw(msgspec.json.encode(line)) for line in lines],
            system.bracket(field, rounds) if isinstance(system, Knockout) else None,
        )

    @classmethod
    def load(cls, text: str) -> Self:
        return msgspec.json.decode(text, type=cls)

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()

    def lines(self, start: int = 0, stop: int | None = None) -> list[Line]:
        return [_read_line(each) for each in self.encoded_lines[start:stop]]


def _line(standing: Standing) -> Line:
    return Line(
        standing.entrant,
        standing.place,
        float(standing.points),
        _number(standing.buchholz_cut_1),
        _number(standing.buchholz),
        _number(standing.sonneborn_berger),
        _number(standing.head_to_head),
        [_cell(result) for result in standing.results],
    )


def _cell(result: Result) -> Cell:
    table = None if result.table is None else result.table + 1
    opponents = [meeting.opponent for meeting in result.meetings]
    return Cell(result.kind, float(result.points), result.place, table, opponents)


def _number(value: Fraction | None) -> float | None:
    return None if value is None else float(value)
