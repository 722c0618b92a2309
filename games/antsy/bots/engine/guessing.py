"""Building a `World` from a player's view, by guessing the hidden tiles."""

from collections.abc import Iterable
from random import Random

from games.antsy.bots.engine.codes import CODE, UNHARMED, cell_code, sides_code
from games.antsy.bots.engine.colony import SOLID, Colony, Ground
from games.antsy.bots.engine.mat import mat_of
from games.antsy.bots.engine.world import World
from games.antsy.rules.board import OPPOSITE, Board, neighbour
from games.antsy.rules.table import View

_MAT = dict.fromkeys((cell_code((x, y)) for x in (-1, 0, 1) for y in (-1, 0, 1)), SOLID)


class RandomDice:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def below(self, limit: int) -> int:
        return self._rng.randrange(limit)

    def shuffled(self, items: Iterable[int]) -> list[int]:
        self._rng.shuffle(result := list(items))
        return result


def imagine(view: View) -> World:
    """With the viewer to move, and the tiles that they cannot see dealt in a fixed order."""
    table, world = view.table, World()
    assert view.seat is not None
    assert view.hand is not None
    world.mat = mat_of(table.ruleset)
    world.ground = _MAT.copy()
    world.colonies = [_colony(table.board, seat, world.ground) for seat in range(table.players)]
    world.discards = tuple(CODE[tile] for tile in table.discards)
    world.marks, world.invasions = world.mat.marks(table.rondel), table.invasions
    world.staying, world.finished = table.staying, table.finished
    world.seat, world.round = view.seat, table.round

    world.hands = [()] * table.players
    world.hold(view.seat, tuple(CODE[tile] for tile in view.hand))
    _deal(world, [CODE[tile] for tile in view.unseen()], view.hand_sizes)
    return world


def hidden_tiles(world: World) -> list[int]:
    """Those that the player to move cannot see."""
    hands = (hand for seat, hand in enumerate(world.hands) if seat != world.seat)
    return [*world.deck, *(tile for hand in hands for tile in hand)]


def redealt(world: World, rng: Random) -> World:
    """Another guess, which looks the same to the player to move."""
    guess, tiles = world.copy(), hidden_tiles(world)
    rng.shuffle(tiles)
    _deal(guess, tiles, tuple(map(len, world.hands)))
    return guess


def _deal(world: World, tiles: list[int], hand_sizes: tuple[int, ...]) -> None:
    for seat, size in enumerate(hand_sizes):
        if seat != world.seat:
            world.hold(seat, tuple(tiles[:size]))
            del tiles[:size]
    world.deck = tuple(tiles)


def _colony(board: Board, seat: int, ground: Ground) -> Colony:
    colony = Colony(seat)
    for hill in board.hills:
        if hill.seat == seat:
            colony.entrance = cell_code(neighbour(hill.cell, hill.opens))
            colony.claims[colony.entrance], ground[colony.entrance] = (
                sides_code(OPPOSITE[hill.opens]),
                seat,
            )
    unplaced = {cell_code(cell): laid for cell, laid in board.colony(seat).items()}
    # Outwards from the hill, as they could have been laid.
    while cell := min(colony.claims.keys() & unplaced.keys(), default=None):
        laid = unplaced.pop(cell)
        hazard = CODE[laid.hazard] if laid.hazard else UNHARMED
        colony.put(
            ground, cell, (CODE[laid.tile], sides_code(laid.openings), laid.face_down, hazard)
        )
    return colony
