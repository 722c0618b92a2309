"""Finding the promising turns in one world, and scoring each with the network."""

from functools import lru_cache
from typing import NamedTuple

from games.antsy.bots.choices import choices, splits
from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.codes import NOWHERE, Move
from games.antsy.bots.engine.mat import verbs_left
from games.antsy.bots.engine.moves import MOVES, ways_within
from games.antsy.bots.engine.world import Hand, World
from games.antsy.bots.evaluation import features
from games.antsy.bots.evaluation.features import hand_bytes, pile_bytes, rondel_bytes
from games.antsy.bots.evaluation.network import Network
from games.antsy.bots.evaluation.shape import Shape, shape_of

WON = 12.0  # log-odds
_BEAM = 3  # how many part-built turns go on to each further step
_ALWAYS_USEFUL = c.tile_mask(
    (c.FOUR_WAY, c.THREE_WAY, c.DEAD_END, c.COLLAPSE, c.INFECTION, c.POISON, c.INVASION)
)
_mask = lru_cache(maxsize=1000)(c.tile_mask)


class Plan(NamedTuple):
    log_odds: float
    moves: tuple[Move, ...]
    row: bytes


class _Build(NamedTuple):
    """The steps that change the board or take a tile, before a segment is chosen for them."""

    world: World
    moves: tuple[Move, ...]
    own: Shape
    rivals: list[Shape]
    pile: int
    contact: bytes


# A build, its segment, the tiles to discard, and where the forbidden marker goes.
_Completion = tuple[_Build, int | None, Hand, int | None]


class Planner:
    def __init__(self, world: World, network: Network) -> None:
        self._world, self._network = world, network
        self._context = features.TurnContext(world)
        self._start = self._after(())
        self._contested = {
            cell + way
            for rival in world.rivals()
            for cell in world.colonies[rival].claims
            for way in ways_within(2)
        }
        self.steps_tried = 0

    def best(self, count: int = 1, beam: int = _BEAM) -> list[Plan]:
        """The best turns, best first. No two look the same to the network."""
        completions: dict[bytes, _Completion] = {}
        scores: dict[bytes, float] = {}
        builds = [self._start, *self._next_builds(self._start)]
        while builds:
            fresh: dict[bytes, _Completion] = {}
            for build in builds:
                if build.own.distance == 0:
                    return [self._plan(WON, b"", next(iter(self._completions(build).values())))]
                fresh = self._completions(build) | fresh
            new_scores = self._scores(fresh)
            completions, scores = fresh | completions, new_scores | scores
            growing: dict[object, _Build] = {}
            for row in sorted(fresh, key=new_scores.__getitem__, reverse=True):
                build = fresh[row][0]
                if self._can_grow(build):
                    # One of each kind, or the places for a single tile would fill the beam.
                    growing.setdefault(tuple(sorted(move[:2] for move in build.moves)), build)
                if len(growing) == beam:
                    break
            builds = [more for build in growing.values() for more in self._next_builds(build)]

        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        if decrees := self._decrees([completions[row] for row in ranked]):
            completions, scores = decrees | completions, self._scores(decrees) | scores
            ranked = sorted({*ranked[:count], *decrees}, key=lambda row: (-scores[row], row))
        return [self._plan(scores[row], row, completions[row]) for row in ranked[:count]]

    def judge(self, moves: tuple[Move, ...]) -> float:
        """The log-odds after a given turn. With no moves, those of passing."""
        row, build = self.row(moves), self._after(moves)
        return self._scores({row: (build, None, (), None)})[row] if build.own.distance else WON

    def row(self, moves: tuple[Move, ...]) -> bytes:
        """What the network sees after a given turn."""
        world = (build := self._after(moves)).world
        segment = world.segment if world.segment in world.mat.segments else None
        rondel = rondel_bytes(world.mat, (*self._world.marks[:2], world.marks[2]), segment)
        return self._table(build) + self._keeping(build, world.hands[world.seat], 0) + rondel

    def _after(self, moves: tuple[Move, ...]) -> _Build:
        world = self._world.copy()
        for move in moves:
            world.take(move)
        own, rivals, pile = shape_of(world, world.seat), _rivals(world), c.tile_mask(world.discards)
        return _Build(world, moves, own, rivals, pile, self._context.contact_bytes(world, rivals))

    def _scores(self, completions: dict[bytes, _Completion]) -> dict[bytes, float]:
        if self._world.ends_within(1):
            return {row: _standing(completion[0]) for row, completion in completions.items()}
        return dict(zip(completions, self._network.log_odds(completions).tolist(), strict=True))

    def _next_verbs(self, build: _Build) -> tuple[int, ...]:
        return choices(self._world.mat, self._world.marks, build.world.taken)[1]

    def _can_grow(self, build: _Build) -> bool:
        verbs, hand = self._next_verbs(build), build.world.hands[build.world.seat]
        return bool(build.moves and verbs and (hand or c.DIG_OUT in verbs))

    def _next_builds(self, build: _Build) -> list[_Build]:
        found: dict[object, _Build] = {}
        for verb in self._next_verbs(build):
            for move in _salvages(build) if verb == c.SALVAGE else MOVES[verb](build.world):
                world = build.world.copy()
                world.take(move)
                self.steps_tried += 1
                own, rivals, pile, contact = build[2:]
                if verb != c.SALVAGE:
                    own = shape_of(world, world.seat)
                    inside = verb in (c.LAY, c.DIG_OUT) and move[2] not in self._contested
                    if not inside or build.world.invasions:
                        rivals = _rivals(world)
                    contact = self._context.contact_bytes(world, rivals)
                if world.discards is not build.world.discards:
                    pile = c.tile_mask(world.discards)
                key = verb, own, *rivals, pile, contact, world.hands[world.seat]
                if key not in found:
                    found[key] = _Build(world, (*build.moves, move), own, rivals, pile, contact)
        return list(found.values())

    def _completions(self, build: _Build) -> dict[bytes, _Completion]:
        mat, marks, world = self._world.mat, self._world.marks, build.world
        table, hand = self._table(build), world.hands[world.seat]
        completions: dict[bytes, _Completion] = {}
        rests: dict[Hand, bytes] = {}
        for segment, discards in choices(mat, marks, world.taken)[0]:
            rondel = rondel_bytes(mat, marks, segment)
            for kept, dropped, mask in splits(hand, discards):
                if kept not in rests:
                    rests[kept] = table + self._keeping(build, kept, mask)
                completions[rests[kept] + rondel] = build, segment, dropped, None
        return completions

    def _decrees(self, ranked: list[_Completion]) -> dict[bytes, _Completion]:
        """The best turn that may move the forbidden marker, once for each place that it can go."""
        mat, (black, white, forbidden) = self._world.mat, self._world.marks
        for build, segment, dropped, _ in ranked:
            taken = build.world.taken + (c.DISCARD,) * len(dropped)
            if segment is not None and c.FORBID in verbs_left(mat, segment, taken):
                hand = build.world.hands[build.world.seat]
                kept, _, mask = next(s for s in splits(hand, len(dropped)) if s[1] == dropped)
                row = self._table(build) + self._keeping(build, kept, mask)
                chosen = build, segment, dropped
                return {
                    row + rondel_bytes(mat, (black, white, to), segment): (*chosen, to)
                    for to in mat.segments
                    if to != forbidden
                }
        return {}

    def _table(self, build: _Build) -> bytes:
        return self._context.table_bytes(build.own, build.rivals, build.contact)

    def _keeping(self, build: _Build, kept: Hand, dropped: int) -> bytes:
        own, world = build.own, build.world
        draws = 1 if c.RAID in world.taken else world.mat.ruleset.hand_size - len(kept)
        hand = hand_bytes(kept, draws, own.chambers, own.layable, own.cures)
        pile, leader = build.pile | dropped, build.rivals[0]
        supply = self._context.supply_bytes(own.chambers, leader.chambers, _mask(kept), pile)
        return hand + pile_bytes(pile, own.needs, leader.needs) + supply

    @staticmethod
    def _plan(log_odds: float, row: bytes, completion: _Completion) -> Plan:
        build, segment, dropped, forbidden = completion
        opening = [] if segment is None else [(c.MOVE_BUG, 0, segment, 0, NOWHERE)]
        discards = [(c.DISCARD, tile, 0, 0, NOWHERE) for tile in dropped]
        decree = [] if forbidden is None else [(c.FORBID, 0, forbidden, 0, NOWHERE)]
        return Plan(log_odds, (*opening, *build.moves, *discards, *decree), row)


def _salvages(build: _Build) -> list[Move]:
    """Only of tiles that somebody has a use for, and none that undoes an earlier one."""
    own, claims = build.own, build.world.colonies[build.world.seat].claims
    useful = own.needs | own.cures | build.rivals[0].needs | _ALWAYS_USEFUL
    if any(needed.bit_count() > 1 for needed in claims.values()):
        useful |= 1 << c.CURVE | 1 << c.STRAIGHT
    return [
        move
        for move in MOVES[c.SALVAGE](build.world)
        if useful >> move[1] & 1
        and not any(move[2] == earlier[1] or move[1] == earlier[2] for earlier in build.moves)
    ]


def _rivals(world: World) -> list[Shape]:
    return sorted([shape_of(world, seat) for seat in world.staying if seat != world.seat])


def _standing(build: _Build) -> float:
    """Scores a last turn by the place that it would earn, instead of by the network."""
    world = build.world

    def score(seat: int) -> float:
        colony = world.colonies[seat]
        ends = sum(sides.bit_count() for sides in colony.claims.values())
        raids = sum(victim == seat for _, victim in world.invasions)
        return colony.chambers.bit_count() - (ends + len(colony.covered) + raids) / 32

    own = score(world.seat)
    return -WON + sum(own > score(rival) for rival in world.rivals()) + own / 8
