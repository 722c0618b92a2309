"""Deadlines: giving back the site's downtime, and timing players out."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet

from games.actions.each import for_each_match
from games.actions.live.tending import tend
from games.actions.store import record
from games.models import Game, Heartbeat, Match, TurnKind
from games.models.heartbeat import SHORTEST_OUTAGE
from games.queries.sitting import load_sitting
from games.rules.antsy.game import Entry


@transaction.atomic
def give_back_downtime(now: datetime) -> None:
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(id=1, defaults={"at": now})
    silence = now - beat.at
    if silence >= SHORTEST_OUTAGE:
        running = Match.objects.filter(game=Game.ANTSY, deadline__isnull=False)
        running.update(deadline=F("deadline") + silence, version=F("version") + 1)
        # While the heartbeat is still old, which is how they know.
        live = Match.objects.filter(due_at__isnull=False).values_list("id", flat=True)
        for_each_match(live, lambda match_id: tend(match_id, now))
    if silence > timedelta(0):
        beat.at = now
        beat.save()


def overdue(now: datetime) -> QuerySet[Match]:
    """Our own bots never lose on time: if one is late, the fault is ours."""
    return Match.objects.filter(game=Game.ANTSY, deadline__lte=now, bot_due_at=None)


@transaction.atomic
def time_out(match_id: str, now: datetime) -> None:
    sitting = load_sitting(match_id, lock=True)
    # Asked again under the lock, since the turn may have arrived meanwhile.
    if overdue(now).filter(pk=match_id).exists():
        seat = sitting.number_of(sitting.match.to_move_id)
        assert seat is not None
        record(sitting, Entry(seat, TurnKind.TIMEOUT), now)
