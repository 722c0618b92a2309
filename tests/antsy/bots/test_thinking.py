import math
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.outbound import thinking
from games.outbound.thinking import ThinkingFailed, in_spare_time, think
from tests.support.site import wait_for

pytestmark = pytest.mark.once


def test_it_thinks_in_one_other_process_of_low_priority():
    assert think(os.getpid) == think(os.getpid) != os.getpid()
    with in_spare_time():
        spare = think(os.nice, 0)
    assert spare >= think(os.nice, 0) > os.nice(0)


def test_a_long_call_delays_no_other_and_is_cut_off(monkeypatch):
    thinker = think(os.getpid)
    with ThreadPoolExecutor(1) as other:
        endless = other.submit(think, time.sleep, 3600)
        wait_for(lambda: thinking._PROMPT._process._answers)
        assert think(os.getpid) == thinker
        monkeypatch.setattr(thinking._PROMPT, "longest_seconds", 0.01)
        with pytest.raises(ThinkingFailed):
            think(time.sleep, 3600)
        assert isinstance(endless.exception(), ThinkingFailed)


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
