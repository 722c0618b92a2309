"""A match and a turn, in the same words as the REST API."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from random import Random

from games.antsy.rules.board import HILLS_FOR_PLAYERS
from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.position import Position
from games.antsy.rules.ruleset import CURRENT, RULESETS, Ruleset
from games.antsy.rules.steps import step_from_json, step_to_json
from games.antsy.rules.table import Draft, View, places
from games.antsy.rules.turn import take_steps
from games.antsy.serializers.state import legal_steps_json, state_json
from games.core.chance import new_seed
from games.core.game_type import Json


def ruleset_named(name: str) -> Ruleset:
    if (tidy := str(name).strip().lower()) not in RULESETS:
        raise ValueError(f"There is no rule set {name!r}. Choose {' or '.join(RULESETS)}.")
    return RULESETS[tidy]


class Turn:
    """A turn in the making. It never changes, and holds only what its player may see."""

    def __init__(self, view: View, draft: Draft) -> None:
        self._view, self._draft = view, draft

    @property
    def seat(self) -> int:
        return self._draft.seat

    @property
    def ruleset(self) -> str:
        return self._view.table.ruleset.name

    @property
    def steps(self) -> list[Json]:
        return [step_to_json(step) for step in self._draft.steps]

    @cached_property
    def state(self) -> Json:
        return dict(state_json(self._draft.seen_from(self._view)))

    @cached_property
    def legal_steps(self) -> list[Json]:
        return legal_steps_json(self._draft)

    def then(self, *steps: Json) -> "Turn":
        return Turn(self._view, take_steps(self._draft, map(step_from_json, steps)))

    def guess(self, rng: Random) -> "Match":
        """The match as this turn began, with the hidden tiles dealt at random."""
        view, table = self._view, self._view.table
        rng.shuffle(tiles := view.unseen())
        position = Position(table, (view.hand or (),) * table.players, ())
        for seat, size in enumerate(view.hand_sizes):
            if seat != self.seat:
                position, tiles = position.with_hand(seat, tuple(tiles[:size])), tiles[size:]
        match = Match.__new__(Match)
        match._seed, match._position = str(rng.random()), replace(position, deck=tuple(tiles))
        return match


class Match:
    """The referee, which knows the hidden tiles. The same seed and turns give the same match."""

    def __init__(
        self, players: int = 2, seed: str | int | None = None, *, ruleset: str = CURRENT.name
    ) -> None:
        if players not in HILLS_FOR_PLAYERS:
            raise ValueError(f"Antsy is for 2, 3 or 4 players, not {players!r}.")
        self._seed = new_seed() if seed is None else str(seed)
        self._position = deal(ruleset_named(ruleset), players, self._seed)

    @property
    def to_move(self) -> int | None:
        return self._position.table.to_move

    @property
    def places(self) -> tuple[int, ...]:
        """By seat, were the match to end as it stands."""
        return places(self._position.table)

    def state(self, seat: int | None = None) -> Json:
        """As that seat sees it, or as a spectator does."""
        if seat is not None and seat not in range(self._position.table.players):
            raise ValueError(f"This match has no seat {seat!r}.")
        return dict(state_json(self._position.view(seat)))

    def turn(self) -> Turn:
        view = self._position.view(self._mover())
        return Turn(view, Draft.begin(view))

    def play(self, turn: Turn | Iterable[Json]) -> None:
        """Plays the whole turn, or raises and changes nothing."""
        steps = turn._draft.steps if isinstance(turn, Turn) else [*map(step_from_json, turn)]
        self._position = play(self._position, Move(self._mover(), "turn", steps), self._seed)

    def _mover(self) -> int:
        if self.to_move is None:
            raise ValueError("This match is over.")
        return self.to_move
