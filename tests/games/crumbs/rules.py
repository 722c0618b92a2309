"""Players take crumbs from a heap in turn. Most crumbs wins, and a secret number breaks ties."""

from dataclasses import dataclass, replace

from games.core.chance import Chance
from games.core.errors import IllegalStep
from games.core.places import shared_places

CRUMBS_A_PLAYER = 10


@dataclass(frozen=True)
class Heap:
    most: int  # that a turn may take
    secrets: list
    taken: list
    left: list
    to_move: int | None = 0
    round: int = 1
    ending: str | None = None
    aborted = False

    @property
    def crumbs(self):
        return CRUMBS_A_PLAYER * len(self.taken) - sum(self.taken)


def deal(players, most, seed):
    chance = Chance(seed, "secrets")
    return Heap(most, [10**9 + chance.below(10**9) for _ in range(players)], [0] * players, [])


def play(heap, seat, kind, steps):
    if kind != "turn":
        heap = replace(heap, left=[*heap.left, seat])
    elif len(steps) == 1 and 1 <= (count := steps[0]["count"]) <= min(heap.most, heap.crumbs):
        heap = replace(heap, taken=[n + count * (at == seat) for at, n in enumerate(heap.taken)])
    else:
        raise IllegalStep("too_greedy", "Take a few of the crumbs that are left, once.", 0)
    staying = [each for each in range(len(heap.taken)) if each not in heap.left]
    if len(staying) < 2 or not heap.crumbs:
        return replace(heap, to_move=None, ending=kind if heap.crumbs else "last_crumb")
    if seat != heap.to_move:
        return heap
    following = next((each for each in staying if each > seat), staying[0])
    return replace(heap, to_move=following, round=heap.round + (following < seat))


def places(heap):
    scores = enumerate(zip(heap.taken, heap.secrets, strict=True))
    return shared_places([(seat in heap.left, -taken, -secret) for seat, (taken, secret) in scores])
