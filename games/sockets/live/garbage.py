"""Collecting garbage in short steps while matches are being timed.

Left alone, Python walks every socket's objects at once, which stalls a busy site for over 100 ms.
"""

import asyncio
import gc
import sys
from itertools import count

_STEP_SECONDS = 0.4
_STEPS_A_CHECK = 25
_NEVER = 1_000_000_000


async def collect_in_steps() -> None:
    """Until it is cancelled. The oldest objects are walked only once memory has doubled."""
    usual, blocks = gc.get_threshold(), sys.getallocatedblocks()
    gc.set_threshold(*usual[:2], _NEVER)
    try:
        for step in count(1):
            await asyncio.sleep(_STEP_SECONDS)
            gc.collect(1)
            if step % _STEPS_A_CHECK == 0 and sys.getallocatedblocks() > 2 * blocks:
                gc.collect()
                blocks = sys.getallocatedblocks()
    finally:
        gc.set_threshold(*usual)
