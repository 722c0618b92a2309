"""From rows of features to the log-odds of winning."""

import math
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.antsy.rules.ruleset import CURRENT, Ruleset

Floats = NDArray[np.float32]


class Network(NamedTuple):
    """Two hidden layers, beside a direct path that keeps lopsided positions in order."""

    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats
    direct: Floats

    def log_odds(self, rows: Collection[bytes]) -> Floats:
        inputs = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1).astype(np.float32)
        return self.layers(inputs)[2]

    def layers(self, inputs: Floats) -> tuple[Floats, Floats, Floats]:
        one = np.maximum(inputs @ self.first + self.first_bias, 0)
        two = np.maximum(one @ self.second + self.second_bias, 0)
        return one, two, two @ self.last + self.last_bias + inputs @ self.direct


def weights_of(ruleset: Ruleset) -> Path:
    return Path(__file__).with_name("weights") / f"{ruleset.name}.npz"


@cache
def trained(ruleset: Ruleset) -> Network:
    """A mat with no weights of its own borrows the current one's."""
    return load(weights_of(ruleset if weights_of(ruleset).exists() else CURRENT))


def load(path: Path) -> Network:
    with np.load(path) as arrays:
        return Network(*(arrays[name] for name in Network._fields))


def chance(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)
