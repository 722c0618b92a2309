"""Collecting garbage in short steps while matches are being timed.

Left alone, Python walks every socket's objects at once, which stalls a busy site for over 100 ms.
"""

import asyncio
import gc
import sys
from collections.abc import Callable
from itertools import count

_STEP_SECONDS = 0.4
_STEPS_A_CHECK = 25
_BLOCKS_A_TABLE = 3000  # about, with its sockets
_NEVER = 1_000_000_000


async def collect_in_steps(tables: Callable[[], int]) -> None:
    """Until it is cancelled. The oldest objects are walked only once memory is twice what these
    tables should need."""
    usual, base = gc.get_threshold(), sys.getallocatedblocks()
    gc.set_threshold(*usual[:2], _NEVER)
    try:
        for step in count(1):
            await asyncio.sleep(_STEP_SECONDS)
            gc.collect(1)
            needed = base + _BLOCKS_A_TABLE * tables()
            if step % _STEPS_A_CHECK == 0 and sys.getallocatedblocks() > 2 * needed:
                gc.collect()
                base = max(sys.getallocatedblocks() - _BLOCKS_A_TABLE * tables(), base)
    finally:
        gc.set_threshold(*usual)
