"""The search's engine against the rules, step by step, over whole seeded matches."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from games.antsy.bots.engine.codes import CODE, TILES, VERBS, cell_at, sides_named
from games.antsy.bots.engine.colony import SOLID
from games.antsy.bots.engine.guessing import hidden_tiles, imagine, redealt
from games.antsy.bots.engine.moves import legal_moves
from games.antsy.bots.engine.steps import moves_of, step_of
from games.antsy.rules.board import on_mat
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import legal_steps, take_step
from games.core.chance import Chance
from tests.antsy.support.matches import MATCHES, played

pytestmark = pytest.mark.once


def names(codes):
    return tuple(TILES[code] for code in codes)


def knowing_all(position):
    world = imagine(position.view(position.table.to_move))
    world.deck = tuple(CODE[tile] for tile in position.deck)
    for seat, hand in enumerate(position.hands):
        world.hold(seat, tuple(CODE[tile] for tile in hand))
    return world


def assert_same_table(world, table):
    board, pieces, claims = table.board, {}, {}
    for colony in world.colonies:
        seat = colony.seat
        for cell, (tile, openings, face_down, hazard) in colony.pieces.items():
            harm = TILES[hazard] if hazard else None
            pieces[cell_at(cell)] = (seat, TILES[tile], sides_named(openings), face_down, harm)
        claims |= {cell_at(at): (seat, sides_named(need)) for at, need in colony.claims.items()}
        assert {t for t in TILES if colony.chambers >> CODE[t] & 1} == board.chambers(seat)
        assert len(colony.covered) == board.covered(seat)
        sound = [laid for laid in board.colony(seat).values() if not laid.hazard]
        assert colony.bends == sum(len(laid.openings) == 2 for laid in sound)
        assert colony.plugs == sum(len(laid.openings) == 1 and not laid.counts for laid in sound)
    assert pieces == board.tiles
    assert claims == board.claims
    ground = {cell_at(at): what for at, what in world.ground.items() if not on_mat(cell_at(at))}
    assert ground == dict.fromkeys(pieces, SOLID) | {at: seat for at, (seat, _) in claims.items()}
    assert names(world.discards) == table.discards
    assert tuple(world.mat.names[mark] for mark in world.marks) == table.rondel
    assert (world.invasions, world.finished) == (table.invasions, table.finished)


@pytest.mark.parametrize("match", MATCHES, ids=str)
def test_it_lists_the_same_steps_and_reaches_the_same_positions(match):
    (positions, history), world = played(*match), None
    for now, entry, after in zip(positions, history, positions[1:], strict=False):
        if entry.kind != "turn" or now.table.in_setup:
            world = None  # it knows nothing of setup and leaving
            continue
        before = world or knowing_all(now)
        world, draft = before.copy(), Draft.begin(now.view(entry.seat))
        for move in (*moves_of(entry.steps, world), None):
            listed = [step_of(legal, world.mat) for legal in legal_moves(world)]
            assert Counter(listed) == Counter(legal_steps(draft))
            if move:
                world.take(move)
                draft = take_step(draft, step_of(move, world.mat))
        world.end_turn(Chance(str(match[1]), f"turn {now.turn}"))

        assert_same_table(world, after.table)
        assert names(world.deck) == after.deck
        assert tuple(tuple(sorted(names(hand))) for hand in world.hands) == after.hands
        assert (None if world.over else world.seat) == after.table.to_move
        assert world.round == after.table.round
        assert_same_table(before, now.table)  # a copy's moves leave the original alone


def test_those_matches_use_every_verb_and_reshuffle():
    games = [played(*match) for match in MATCHES]
    assert {step.do for _, history in games for e in history for step in e.steps} >= set(VERBS)
    assert any(
        len(after.deck) > len(now.deck)
        for positions, _ in games
        for now, after in pairwise(positions[4:])
    )


@pytest.mark.parametrize("match", MATCHES[:12], ids=str)
def test_a_guess_holds_just_the_tiles_that_are_hidden(match):
    for now in played(*match)[0][4:-1:5]:
        guess = redealt(imagine(now.view(now.table.to_move)), Random(now.turn))
        assert_same_table(guess, now.table)
        assert sorted(hidden_tiles(guess)) == sorted(hidden_tiles(knowing_all(now)))
        assert list(map(len, guess.hands)) == list(map(len, now.hands))
