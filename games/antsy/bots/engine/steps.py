"""The engine's moves as the rules' steps, and back."""

from collections.abc import Iterable

from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.codes import TILES, Move, cell_at, sides_named
from games.antsy.bots.engine.mat import Mat
from games.antsy.bots.engine.moves import legal_moves
from games.antsy.bots.engine.world import World
from games.antsy.rules import steps
from games.antsy.rules.steps import Step


def step_of(move: Move, mat: Mat) -> Step:
    verb, code, target, openings, infect = move
    tile, cell = TILES[code], cell_at(target)
    match verb:
        case c.MOVE_BUG:
            return steps.MoveBug(mat.names[target])
        case c.LAY:
            return steps.Lay(tile, cell, sides_named(openings))
        case c.REPAIR:
            onward = cell_at(infect) if infect else None
            return steps.Repair(tile, cell, sides_named(openings), onward)
        case c.HARM:
            return steps.Harm(tile, cell)
        case c.INVADE:
            return steps.Invade(target)
        case c.REPEL:
            return steps.Repel(target)
        case c.RAID:
            return steps.Raid(cell)
        case c.DIG_OUT:
            return steps.DigOut(cell)
        case c.DISCARD:
            return steps.Discard(tile)
        case c.SALVAGE:
            return steps.Salvage(tile, TILES[target])
        case _:
            return steps.Forbid(mat.names[target])


def steps_of(moves: Iterable[Move], world: World) -> tuple[Step, ...]:
    return tuple(step_of(move, world.mat) for move in moves)


def moves_of(turn: Iterable[Step], world: World) -> tuple[Move, ...]:
    """The turn must be legal there."""
    world, moves = world.copy(), []
    for step in turn:
        moves.append(next(m for m in legal_moves(world) if step_of(m, world.mat) == step))
        world.take(moves[-1])
    return tuple(moves)
