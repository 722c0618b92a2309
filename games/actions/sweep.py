"""All that falls due with nobody looking. Any number of sweeps may run at once."""

from datetime import datetime, timedelta

from games.actions.bots import requeue_lost_bot_turns
from games.actions.clocks import give_back_downtime, overdue, time_out
from games.actions.each import for_each_match
from games.actions.live.tending import tend
from games.models import Match
from games.queries.presence import lost_connections

_BATCH = 100
# A process that holds a player's socket knows of grabs in transit, so its timer goes first.
_TIMERS_HEAD_START = timedelta(milliseconds=500)


def sweep(now: datetime) -> None:
    give_back_downtime(now)
    requeue_lost_bot_turns(now, _BATCH)
    late = overdue(now).order_by("deadline").values_list("id", flat=True)[:_BATCH]
    for_each_match(late, lambda match_id: time_out(match_id, now))

    cut_off = lost_connections(now).values_list("match", flat=True).distinct()[:_BATCH]
    untended = Match.objects.filter(due_at__lte=now - _TIMERS_HEAD_START).order_by("due_at")
    tables = {*cut_off, *untended.values_list("id", flat=True)[:_BATCH]}
    for_each_match(tables, lambda match_id: tend(match_id, now))
