"""All that falls due with nobody looking. Any number of sweeps may run at once."""

import logging
from datetime import datetime

from games.actions.bots import requeue_lost_bot_turns
from games.actions.clocks import give_back_downtime, overdue, time_out

logger = logging.getLogger(__name__)

_BATCH = 100


def sweep(now: datetime) -> None:
    give_back_downtime(now)
    requeue_lost_bot_turns(now, _BATCH)
    for match_id in overdue(now).order_by("deadline").values_list("id", flat=True)[:_BATCH]:
        try:
            time_out(match_id, now)
        except Exception:  # one broken match must not stop every other clock
            logger.exception("Could not time out match %s", match_id)
