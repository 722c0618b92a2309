"""The network's input: all that the mover can see, as bytes. Change it only with new weights."""

from functools import cache, lru_cache

from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.guessing import hidden_tiles
from games.antsy.bots.engine.mat import Marks, Mat, moved
from games.antsy.bots.engine.moves import ways_within
from games.antsy.bots.engine.world import Hand, World
from games.antsy.bots.evaluation.shape import Shape, steps_up
from games.antsy.rules.ruleset import ANTSY_2, Segment

_OTHER_TILES = range(c.FOUR_WAY, len(c.TILES))
_MOST_RIVALS = 3


class TurnContext:
    """What stays the same all through one turn."""

    def __init__(self, world: World) -> None:
        self._unseen = unseen = [0] * len(c.TILES)
        for tile in hidden_tiles(world):
            unseen[tile] += 1
        self._total = sum(unseen) or 1
        self._odds: dict[int, bytes] = {}
        self._next = world.staying[(world.staying.index(world.seat) + 1) % len(world.staying)]
        self._supplies: dict[tuple[int, ...], bytes] = {}
        ways = ways_within(world.mat.ruleset.invasion_reach)
        self._near = {
            seat: {cell + way for cell in world.colonies[seat].pieces for way in ways}
            for seat in world.staying
            if seat != world.seat
        }
        self._fixed = bytes(
            [
                *steps_up(len(world.staying) - 2, 2),
                self._total // 8,
                *(64 * unseen[tile] // self._total for tile in _OTHER_TILES),
            ]
        )

    def table_bytes(self, own: Shape, rivals: list[Shape], contact: bytes) -> bytes:
        """Rivals come leader first."""
        leader, *others = rivals
        return b"".join(
            [
                own.full,
                leader.full,
                *(rival.brief for rival in others),
                bytes(len(own.brief) * (_MOST_RIVALS - len(rivals))),
                b"\1" if leader.seat == self._next else b"\0",
                self._odds_bytes(own.chambers),
                self._odds_bytes(leader.chambers),
                self._fixed,
                contact,
            ]
        )

    def contact_bytes(self, world: World, rivals: list[Shape]) -> bytes:
        """Whether the leader, and any unarmed rival, is in reach of a tile or of an open end."""
        colony, flags = world.colonies[world.seat], [False] * 4
        for rival in rivals:
            near = self._near[rival.seat]
            now = not near.isdisjoint(colony.pieces)
            soon = now or not near.isdisjoint(colony.claims)
            if rival is rivals[0]:
                flags[:2] = now, soon
            if not rival.chambers >> c.BARRACKS & 1:
                flags[2:] = flags[2] or now, flags[3] or soon
        return bytes(flags)

    def supply_bytes(self, own: int, leader: int, held: int, pile: int) -> bytes:
        """Where the chambers that the mover and the leader lack can come from. All are masks."""
        key = own, leader, held & c.ALL_CHAMBERS, pile & c.ALL_CHAMBERS
        if key not in self._supplies:
            wanted, rival_wants = c.ALL_CHAMBERS & ~own & ~held, c.ALL_CHAMBERS & ~leader
            to_draw, rival_draws = wanted & ~pile, rival_wants & ~pile
            self._supplies[key] = bytes(
                [
                    *steps_up(to_draw.bit_count(), 4),
                    *self._odds_bytes(~to_draw)[:2],
                    *steps_up(rival_draws.bit_count(), 4),
                    *self._odds_bytes(~rival_draws)[:2],
                    *steps_up((held & rival_draws).bit_count(), 2),
                    *steps_up((wanted & pile).bit_count(), 2),
                    bool(wanted & pile & rival_wants),
                    bool(to_draw & rival_draws),
                    (pile & rival_wants).bit_count() > 2,
                ]
            )
        return self._supplies[key]

    def _odds_bytes(self, chambers: int) -> bytes:
        """How likely the missing chambers are to be drawn."""
        if chambers not in self._odds:
            left = [self._unseen[kind] for kind in range(7) if not chambers >> kind & 1]
            scarcest = min(left, default=5)
            shares = 128 * sum(left) // self._total, 128 * scarcest // self._total
            self._odds[chambers] = bytes([*(min(s, 255) for s in shares), *steps_up(scarcest, 3)])
        return self._odds[chambers]


# Hits come from within one turn's search, so larger caches take memory and save no time.
@lru_cache(maxsize=4000)
def hand_bytes(hand: Hand, draws: int, chambers: int, layable: int, cures: int) -> bytes:
    held = c.tile_mask(hand)
    missing = c.ALL_CHAMBERS & ~chambers
    wanted = (held & missing).bit_count()
    spare = sum(tile < c.FOUR_WAY for tile in hand) - wanted
    junctions = 1 << c.FOUR_WAY | 1 << c.THREE_WAY
    return bytes(
        [
            *steps_up(wanted, 3),
            *steps_up((missing & ~held).bit_count(), 4),
            *steps_up(spare, 2),
            (held & missing) >> c.BARRACKS & 1,
            *map(hand.count, _OTHER_TILES),
            *steps_up(draws, 3),
            *steps_up(sum((layable & junctions) >> tile & 1 for tile in hand), 2),
            *steps_up((held & cures).bit_count(), 2),
        ]
    )


@lru_cache(maxsize=2000)
def pile_bytes(pile: int, own_needs: int, leader_needs: int) -> bytes:
    """What could be salvaged, by the mover and by the leading rival."""
    return bytes(
        [
            *(pile >> tile & 1 for tile in _OTHER_TILES),
            *_salvage_counts(pile & own_needs),
            *_salvage_counts(pile & leader_needs),
        ]
    )


def _salvage_counts(tiles: int) -> list[int]:
    return [
        *steps_up((tiles & c.ALL_CHAMBERS).bit_count(), 2),
        tiles >> c.BARRACKS & 1,
        tiles > c.ALL_CHAMBERS,
    ]


@cache
def rondel_bytes(mat: Mat, marks: Marks, segment: int | None) -> bytes:
    """After a bug has moved to the segment. A die that is yet to be rolled forbids nothing."""
    black, white, forbidden = marks if segment is None else moved(mat, marks, segment)
    rolls = segment is not None and mat.ruleset.segments[segment].rolls_die
    bugs = [other in (black, white) for other in _closest_segments(mat)]
    marker = [other == forbidden and not rolls for other in _closest_segments(mat)]
    return bytes([*bugs, *marker, *(bug or mark for bug, mark in zip(bugs, marker, strict=True))])


@cache
def _closest_segments(mat: Mat) -> list[int]:
    """For each segment that the network was trained on, this mat's most similar one."""
    segments = mat.ruleset.segments

    def closest(known: Segment) -> int:
        gaps = [sum(abs(each.allows(do) - known.allows(do)) for do in c.VERBS) for each in segments]
        return min(mat.segments, key=lambda at: (segments[at].name != known.name, gaps[at]))

    return [closest(known) for known in ANTSY_2.segments]
