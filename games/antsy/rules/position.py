"""The whole truth about a match, hidden tiles included."""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.antsy.rules.table import Tabletop, View
from games.antsy.rules.tiles import Tiles, as_hand


class Stakes(StrEnum):
    """Decides what leaving during setup means."""

    CASUAL = "casual"
    RATED = "rated"
    TOURNAMENT = "tournament"


@dataclass(frozen=True)
class Position:
    table: Tabletop
    hands: tuple[Tiles, ...]
    deck: Tiles  # drawn from the front
    stakes: Stakes = Stakes.CASUAL
    turn: int = 0  # entries in the history

    def view(self, seat: int | None) -> View:
        return View(
            table=self.table,
            seat=seat,
            hand=None if seat is None else self.hands[seat],
            hand_sizes=tuple(len(hand) for hand in self.hands),
            deck_size=len(self.deck),
        )

    def with_hand(self, seat: int, hand: Tiles) -> "Position":
        return replace(self, hands=(*self.hands[:seat], as_hand(hand), *self.hands[seat + 1 :]))
