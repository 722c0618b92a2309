"""What holds in every position that play can reach."""

import itertools
import json
from collections import Counter
from functools import cache
from random import Random

import pytest

from games.antsy.rules import steps as s
from games.antsy.rules.board import HILL_NAMES, OPPOSITE, neighbour, on_mat
from games.antsy.rules.moves import deal, replay
from games.antsy.rules.position import position_from_json, position_to_json
from games.antsy.rules.ruleset import ANTSY_1
from games.antsy.rules.steps import STEP_TYPES, step_from_json, step_to_json
from games.antsy.rules.table import Draft, places
from games.antsy.rules.tiles import CHAMBERS, Tile, all_tiles
from games.antsy.rules.turn import legal_steps, take_step
from games.core.errors import IllegalStep
from tests.antsy.support.matches import MATCHES, played

ALL_OPENINGS = ["".join(sides) for n in range(1, 5) for sides in itertools.combinations("NESW", n)]

every_match = pytest.mark.parametrize("match", MATCHES, ids=str)


@every_match
def test_all_120_tiles_are_always_accounted_for(match):
    for now in played(*match)[0]:
        table = now.table
        on_board = [
            tile for laid in table.board.tiles.values() for tile in (laid.tile, laid.hazard) if tile
        ]
        invading = [Tile.INVASION] * len(table.invasions)
        everywhere = itertools.chain(now.deck, table.discards, on_board, invading, *now.hands)
        assert Counter(everywhere) == Counter(all_tiles())


@every_match
def test_colonies_never_join_and_no_end_is_walled_off(match):
    for now in played(*match)[0]:
        board = now.table.board
        pieces = {cell: (laid.seat, laid.openings) for cell, laid in board.tiles.items()}
        assert not any(map(on_mat, pieces))
        pieces |= {
            hill.cell: (hill.seat, hill.opens) for hill in board.hills if hill.seat is not None
        }
        claimants, reached = {}, set()
        frontier = [hill.cell for hill in board.hills if hill.seat is not None]
        while frontier:
            reached.add(cell := frontier.pop())
            seat, openings = pieces[cell]
            for side in openings:
                if (target := neighbour(cell, side)) in pieces:
                    assert pieces[target][0] == seat
                    assert OPPOSITE[side] in pieces[target][1]
                    frontier += {target} - reached
                else:
                    assert not on_mat(target)
                    assert claimants.setdefault(target, seat) == seat
        assert reached == set(pieces)
        assert claimants == {cell: claim.seat for cell, claim in board.claims.items()}
        counting = [(laid.seat, laid.tile) for laid in board.tiles.values() if laid.counts]
        assert len(counting) == len(set(counting))


@every_match
def test_every_match_ends_with_a_winner_or_is_aborted(match):
    table = played(*match)[0][-1].table
    assert table.ending is not None
    assert table.aborted or min(places(table)) == 1
    for seat in table.finished:
        assert table.board.chambers(seat) == set(CHAMBERS)


@every_match
def test_replaying_the_history_gives_the_stored_position(match):
    (positions, history), (players, number, _) = played(*match), match
    stored = [position_from_json(json.loads(json.dumps(position_to_json(p)))) for p in positions]
    assert stored == positions
    read_back = [
        e._replace(steps=[step_from_json(step_to_json(x)) for x in e.steps]) for e in history
    ]
    start = deal(stored[-1].table.ruleset, players, str(number), stored[-1].stakes)
    assert replay(start, read_back, str(number)) == stored[-1]


def conceivable_steps(draft, rng):
    board = draft.board
    cells = [*board.tiles, *board.claims, (0, 0), (40, 40)]
    held = {*draft.hand, rng.choice(list(Tile))}
    junctions = [cell for cell, laid in board.tiles.items() if len(laid.openings) > 2]
    yield from (s.Settle(hill, mulligan) for hill in HILL_NAMES for mulligan in (True, False))
    yield from (kind(name) for kind in (s.MoveBug, s.Forbid) for name in ANTSY_1.segment_names)
    yield from (kind(seat) for kind in (s.Invade, s.Repel) for seat in range(-1, 5))
    yield from (kind(cell) for kind in (s.Raid, s.DigOut) for cell in cells)
    yield from (s.Discard(tile) for tile in Tile)
    yield from (s.Salvage(tile, give) for tile in Tile for give in held)
    yield from (s.Harm(tile, cell) for tile in held for cell in cells)
    for tile, cell, openings in itertools.product(held, cells, ALL_OPENINGS):
        yield s.Lay(tile, cell, openings)
        yield s.Repair(tile, cell, openings)
        if (
            cell in board.tiles
            and board.tiles[cell].hazard
            and board.tiles[cell].seat == draft.seat
        ):
            yield from (s.Repair(tile, cell, openings, to) for to in [*junctions, (40, 40)])


def is_accepted(draft, step):
    try:
        take_step(draft, step)
    except IllegalStep:
        return False
    return True


@cache
def drafts_by_next_step():
    """Drafts from real play, sorted by the kind of step that was taken next."""
    found = {kind: [] for kind in STEP_TYPES}
    for match in MATCHES:
        positions, history = played(*match)
        for now, entry in zip(positions, history, strict=False):
            draft = Draft.begin(now.view(now.table.to_move))
            for step in entry.steps:
                found[step.do].append(draft)
                draft = take_step(draft, step)
    return found


@pytest.mark.parametrize("kind", STEP_TYPES)
def test_every_listed_step_is_accepted_and_any_other_refused(kind):
    rng, drafts = Random(kind), drafts_by_next_step()[kind]
    assert drafts, f"No match reached a {kind} step."
    for draft in rng.sample(drafts, min(len(drafts), 12)):
        listed = legal_steps(draft)
        assert len(listed) == len(set(listed))
        assert {x for x in conceivable_steps(draft, rng) if is_accepted(draft, x)} == set(listed)


def test_positions_cannot_be_changed():
    now = deal(ANTSY_1, 2, "seed")
    with pytest.raises(AttributeError):
        now.table.round = 7
    with pytest.raises(TypeError):
        now.table.board.tiles[9, 9] = None
