import math
import os
import signal

import pytest

from games.outbound.thinking import ThinkingFailed, think

pytestmark = pytest.mark.once


def test_it_thinks_in_one_other_process_of_low_priority():
    assert think(os.getpid) == think(os.getpid) != os.getpid()
    assert think(os.nice, 0) > os.nice(0)


def test_an_error_is_reported_and_the_process_goes_on():
    thinker = think(os.getpid)
    with pytest.raises(ThinkingFailed, match="ValueError"):
        think(math.sqrt, -1)
    assert think(os.getpid) == thinker


def test_a_process_that_dies_is_replaced():
    thinker = think(os.getpid)
    with pytest.raises(ThinkingFailed, match="ended"):
        think(signal.raise_signal, signal.SIGKILL)
    assert think(os.getpid) != thinker
