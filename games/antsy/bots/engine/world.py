"""A whole position after setup, with the hidden tiles guessed. Moves change it in place."""

from collections.abc import Iterable
from typing import Protocol

from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.codes import Move
from games.antsy.bots.engine.colony import Colony, Ground
from games.antsy.bots.engine.mat import Marks, Mat, moved

Hand = tuple[int, ...]
NO_SEGMENT = -1


class Dice(Protocol):
    def below(self, limit: int) -> int: ...

    def shuffled(self, items: Iterable[int]) -> list[int]: ...


class World:
    """Fields are replaced and never mutated, so copies can share them. Moves are not checked."""

    mat: Mat
    ground: Ground
    colonies: list[Colony]
    hands: list[Hand]
    deck: tuple[int, ...]
    discards: tuple[int, ...]
    marks: Marks
    invasions: tuple[tuple[int, int], ...]  # raider and victim
    staying: tuple[int, ...]
    finished: tuple[int, ...]
    seat: int  # to move
    round: int
    over = False
    segment = NO_SEGMENT
    taken: tuple[int, ...] = ()  # the verbs of this turn

    def copy(self) -> "World":
        twin = World()
        twin.__dict__ = self.__dict__.copy()
        return twin

    def rivals(self) -> list[int]:
        return [seat for seat in self.staying if seat != self.seat and seat not in self.finished]

    def ends_within(self, turns: int) -> bool:
        """Whether the mover has at most this many turns left, counting this one."""
        return bool(self.finished) or self.round + turns > self.mat.ruleset.round_limit

    def is_armed(self, seat: int) -> bool:
        return bool(self.colonies[seat].chambers >> c.BARRACKS & 1)

    def take(self, move: Move) -> None:
        verb, tile, target, openings, infect = move
        self.taken += (verb,)
        if verb == c.LAY:
            self._spend(tile)
            self._edit(self.seat).put(self.ground, target, (tile, openings, False, c.UNHARMED))
        elif verb == c.MOVE_BUG:
            self.segment, self.marks = target, moved(self.mat, self.marks, target)
        elif verb == c.DISCARD:
            self._spend(tile)
            self.discards += (tile,)
        elif verb == c.SALVAGE:
            self._spend(target)
            self.discards = (*_without(self.discards, tile), target)
            self.hold(self.seat, (*self.hands[self.seat], tile))
        elif verb in (c.DIG_OUT, c.RAID):
            self.discards += (self._edit(self._owner(target)).lift(self.ground, target)[0],)
        elif verb == c.HARM:
            self._spend(tile)
            self._cover(target, tile)
        elif verb == c.REPAIR:
            self._repair(tile, target, openings, infect)
        elif verb == c.INVADE:
            self._invade(target)
        elif verb == c.REPEL:
            self._spend(c.COLLAPSE)
            self.discards += (c.COLLAPSE,)
            self._end_invasions([(target, self.seat)])
        else:
            self.marks = (*self.marks[:2], target)
        if self.invasions:
            self._end_invasions([pair for pair in self.invasions if self._has_lapsed(*pair)])

    def play(self, moves: Iterable[Move], dice: Dice) -> None:
        for move in moves:
            self.take(move)
        self.end_turn(dice)

    def end_turn(self, dice: Dice) -> None:
        seat, ruleset = self.seat, self.mat.ruleset
        hand = self.hands[seat]
        for _ in range(1 if c.RAID in self.taken else ruleset.hand_size - len(hand)):
            if not self.deck:
                self.deck, self.discards = tuple(dice.shuffled(self.discards)), ()
            hand, self.deck = hand + self.deck[:1], self.deck[1:]
        self.hold(seat, hand)
        if self.segment != NO_SEGMENT and ruleset.segments[self.segment].rolls_die:
            while (face := dice.below(len(ruleset.segments) + 1)) not in self.mat.segments:
                pass
            self.marks = (*self.marks[:2], face)
        if self.colonies[seat].is_complete:
            self.finished += (seat,)
        self.segment, self.taken = NO_SEGMENT, ()

        self.seat = self.staying[(self.staying.index(seat) + 1) % len(self.staying)]
        new_round = self.seat < seat
        out_of_rounds = new_round and self.round >= ruleset.round_limit and not self.finished
        self.over = self.seat in self.finished or out_of_rounds
        self.round += new_round and not self.over

    def hold(self, seat: int, hand: Hand) -> None:
        self.hands = self.hands.copy()
        self.hands[seat] = tuple(sorted(hand))

    def _spend(self, tile: int) -> None:
        self.hands = hands = self.hands.copy()
        hands[self.seat] = _without(hands[self.seat], tile)

    def _edit(self, seat: int) -> Colony:
        self.ground, self.colonies = self.ground.copy(), self.colonies.copy()
        colony = self.colonies[seat] = self.colonies[seat].copy()
        return colony

    def _owner(self, cell: int) -> int:
        return next(colony.seat for colony in self.colonies if cell in colony.pieces)

    def _cover(self, cell: int, hazard: int) -> None:
        colony = self._edit(self._owner(cell))
        tile, openings, face_down, _ = colony.lift(self.ground, cell)
        colony.put(self.ground, cell, (tile, openings, face_down, hazard))

    def _repair(self, tile: int, cell: int, openings: int, infect: int) -> None:
        self._spend(tile)
        colony = self._edit(self.seat)
        old, _, _, hazard = colony.lift(self.ground, cell)
        face_down = bool(1 << tile & c.ALL_CHAMBERS)
        colony.put(self.ground, cell, (tile, openings, face_down, c.UNHARMED))
        self.discards += (old,) if infect else (old, hazard)
        if infect:
            self._cover(infect, hazard)

    def _invade(self, rival: int) -> None:
        self._spend(c.INVASION)
        armed = self.is_armed(self.seat)
        if armed == self.is_armed(rival):
            self.discards += (c.INVASION,)
        else:
            self.invasions += ((self.seat, rival) if armed else (rival, self.seat),)

    def _has_lapsed(self, raider: int, victim: int) -> bool:
        bare = not self.colonies[victim].chambers
        return bare or self.is_armed(victim) or not self.is_armed(raider)

    def _end_invasions(self, ended: list[tuple[int, int]]) -> None:
        self.invasions = tuple(pair for pair in self.invasions if pair not in ended)
        self.discards += (c.INVASION,) * len(ended)


def _without(tiles: tuple[int, ...], tile: int) -> tuple[int, ...]:
    index = tiles.index(tile)
    return tiles[:index] + tiles[index + 1 :]
