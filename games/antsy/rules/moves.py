"""From one position to the next: the deal and the order of play, whole turns, and leaving."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.antsy.rules.board import HILLS_FOR_PLAYERS, Board
from games.antsy.rules.position import Position, Stakes
from games.antsy.rules.ruleset import Rondel, Ruleset
from games.antsy.rules.steps import Raid, Settle, Step
from games.antsy.rules.table import Draft, Ending, Tabletop
from games.antsy.rules.tiles import all_tiles, as_hand
from games.antsy.rules.turn import take_steps
from games.core.chance import Chance, random_order
from games.core.errors import IllegalStep, require
from games.core.game_type import SeatedPlayer
from games.core.translation import gettext, gettext_noop


class Move(NamedTuple):
    """A turn, a resignation or a time-out: one entry of the history."""

    seat: int
    kind: str  # turn, resign or timeout
    steps: Sequence[Step] = ()


def deal(ruleset: Ruleset, players: int, seed: str, stakes: Stakes = Stakes.CASUAL) -> Position:
    chance = Chance(seed, "deal")
    deck, size = chance.shuffled(all_tiles()), ruleset.hand_size
    hands = tuple(as_hand(deck[seat * size : (seat + 1) * size]) for seat in range(players))
    rondel = Rondel.starting(ruleset, _roll(ruleset, chance))
    table = Tabletop(ruleset, players, Board(HILLS_FOR_PLAYERS[players], {}), rondel)
    return Position(table, hands, tuple(deck[players * size :]), stakes)


def deal_again(latest: Position, seed: str) -> Position:
    return deal(latest.table.ruleset, latest.table.players, seed, latest.stakes)


def play(position: Position, entry: Move, seed: str) -> Position:
    table = position.table
    if table.ending or (entry.kind != "resign" and entry.seat != table.to_move):
        raise ValueError(f"Seat {entry.seat} is not to move at turn {position.turn}.")
    if entry.kind == "turn":
        position = _take_turn(position, entry, Chance(seed, f"turn {position.turn}"))
    elif entry.kind == "timeout" and table.finished:
        position = replace(position, table=_pass_on(table, entry.seat))
    else:
        position = _leave(position, entry.seat, Ending(entry.kind))
    return replace(position, turn=position.turn + 1)


def replay(start: Position, history: Iterable[Move], seed: str) -> Position:
    position = start
    for entry in history:
        position = play(position, entry, seed)
    return position


def _take_turn(position: Position, entry: Move, chance: Chance) -> Position:
    if not entry.steps:
        raise IllegalStep("empty_turn", gettext("A turn needs at least one step."), 0)
    seat, first = entry.seat, entry.steps[0]
    draft = take_steps(Draft.begin(position.view(seat)), entry.steps)
    position = replace(position, table=draft.table).with_hand(seat, draft.hand)

    if isinstance(first, Settle) and first.mulligan:
        deck = tuple(chance.shuffled(position.deck + draft.hand))
        position = replace(position, deck=deck).with_hand(seat, ())
    short_by = draft.table.ruleset.hand_size - len(position.hands[seat])
    for _ in range(1 if isinstance(first, Raid) else short_by):
        position = _draw(position, seat, chance)

    table = position.table
    if draft.segment and draft.segment.rolls_die:
        table = replace(table, rondel=table.rondel._replace(forbidden=_roll(table.ruleset, chance)))
    if table.board.is_complete(seat):
        table = replace(table, finished=(*table.finished, seat))
    return replace(position, table=_pass_on(table, seat))


def _draw(position: Position, seat: int, chance: Chance) -> Position:
    if not position.deck:
        deck = tuple(chance.shuffled(position.table.discards))
        position = replace(position, deck=deck, table=replace(position.table, discards=()))
    hand = position.hands[seat] + position.deck[:1]
    return replace(position, deck=position.deck[1:]).with_hand(seat, hand)


def _roll(ruleset: Ruleset, chance: Chance) -> str:
    names = ruleset.segment_names
    multicolour = len(names)
    while (face := chance.below(len(names) + 1)) == multicolour:
        pass
    return names[face]


def _pass_on(table: Tabletop, seat: int) -> Tabletop:
    following = min(table.staying, key=lambda other: (other - seat - 1) % table.players)
    # The last round is over when play comes back to the first finisher, who cannot leave.
    if following in table.finished:
        return _ended(table, Ending.COLONY)
    if following > seat:
        return replace(table, to_move=following)
    if table.round >= table.ruleset.round_limit and not table.finished:
        return _ended(table, Ending.ROUND_LIMIT)
    return replace(table, to_move=following, round=table.round + 1)


def _leave(position: Position, seat: int, how: Ending) -> Position:
    table = position.table
    require(
        seat not in table.finished,
        "already_finished",
        gettext_noop("You have finished: your place is safe."),
    )
    require(
        seat not in table.left, "already_left", gettext_noop("You have left this match already.")
    )
    if table.in_setup and _aborts_setup(position.stakes, how):
        return replace(position, table=replace(_ended(table, how), aborted=True))

    colony = [tile for _, laid in sorted(table.board.colony(seat).items()) for tile in laid.stack]
    table = table.discarding(*position.hands[seat], *colony)
    table = table.without_invasions([invasion for invasion in table.invasions if seat in invasion])
    table = replace(table, board=table.board.without_colony(seat), left=(*table.left, seat))
    if len(table.staying) == 1:
        table = _ended(table, Ending.COLONY if table.finished else how)
    elif table.to_move == seat:
        table = _pass_on(table, seat)
    return replace(position, table=table).with_hand(seat, ())


def _aborts_setup(stakes: Stakes, how: Ending) -> bool:
    return stakes is Stakes.CASUAL or (stakes is Stakes.RATED and how is Ending.TIMEOUT)


def _ended(table: Tabletop, ending: Ending) -> Tabletop:
    return replace(table, to_move=None, ending=ending)


def playing_order(entrants: Sequence[SeatedPlayer], seed: str, *, by_rulebook: bool) -> list[int]:
    """Indexes into `entrants`, first player first."""
    order = random_order(len(entrants), seed)
    if not by_rulebook:
        return order
    if sum(entrant.burned_ants for entrant in entrants) == 1:
        return sorted(order, key=lambda index: entrants[index].burned_ants)
    years = [entrant.birth_year for entrant in entrants if entrant.birth_year is not None]
    if len(years) < len(entrants):
        return order
    youngest = max(order, key=lambda index: years[index])
    return sorted(order, key=lambda index: index != youngest)
