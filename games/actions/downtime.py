"""After an outage, moving every deadline later by the time that the site was down."""

from datetime import datetime, timedelta
from time import monotonic

from django.db import transaction
from django.db.models import Case, F, OuterRef, Subquery, Value, When
from django.db.models.functions import Coalesce, Greatest, Least

from games.actions.batches import try_each
from games.actions.disk import requiring_disk_space
from games.actions.live.advancing import advance_table
from games.actions.tournaments.progress import give_back_to_tournaments
from games.core.instants import to_ms
from games.core.registry import game_names
from games.models import Heartbeat, Match, Turn, TurnKind, Vacation
from games.models.heartbeat import SHORTEST_OUTAGE


@requiring_disk_space()
@transaction.atomic
def give_back_downtime(now: datetime) -> None:
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(id=1, defaults={"at": now})
    silence, began = now - beat.at, monotonic()
    if silence >= SHORTEST_OUTAGE:
        # Tournaments, vacations, matches: the order in which every other action locks them.
        give_back_to_tournaments(silence, now)
        Vacation.objects.exclude(until=None).update(until=F("until") + silence)
        _give_back_to_clocks(beat.at, now)
        _give_back_to_banks(beat.at, now)
        # All are locked before any ends, since ending one takes the lock on ratings.
        # A table that has a referee is left to it.
        live = Match.objects.filter(due_at__isnull=False, referee=None)
        try_each(
            live.select_for_update(no_key=True).order_by("id").values_list("id", flat=True),
            lambda match_id: advance_table(match_id, now, after_outage=True),
        )
    if silence > timedelta(0):
        # On a large site the work above takes seconds, which must not look like another outage.
        beat.at = now + timedelta(seconds=int(monotonic() - began))
        beat.save()


def _give_back_to_clocks(since: datetime, now: datetime) -> None:
    """Players can move while only the sweep is down, so a clock gets back only the time it ran."""
    running = Match.objects.filter(game__in=game_names(is_live=False), deadline__isnull=False)
    # Lock first, or a turn could commit between the update's reads of a match and its history.
    list(running.select_for_update(no_key=True).order_by("id").values_list("id"))
    # A third player's resignation leaves the mover's clock running.
    moves = Turn.objects.filter(match=OuterRef("pk")).exclude(kind=TurnKind.RESIGN)
    begun = Coalesce(Subquery(moves.order_by("-number").values("at")[:1]), "started_at", since)
    # A paused clock moves by the whole outage, as its vacation does.
    lost_since = Case(
        When(paused_until=None, then=Least(Greatest(begun, since), now)), default=since
    )
    lost = Value(now) - lost_since
    later = {name: F(name) + lost for name in ("deadline", "warn_at", "paused_until")}
    running.update(**later, version=F("version") + 1)


def _give_back_to_banks(since: datetime, now: datetime) -> None:
    """A turn that came in before this sweep was charged for the outage. Its match is locked."""
    overruns = Turn.objects.filter(overrun_ms__isnull=False, at__gt=since)
    running = overruns.filter(match__deadline__isnull=False).order_by()
    for match_id, user_id, at, ms in running.values_list("match", "seat__user", "at", "overrun_ms"):
        match = Match.objects.defer("position").get(pk=match_id)
        before, lost_ms = match.full_clock, to_ms(min(at, now)) - to_ms(since)
        match.draw_on_bank(user_id, -min(ms or 0, lost_ms))
        gained = match.full_clock - before  # if they are on move again
        Match.objects.filter(pk=match_id).update(
            bank_used=match.bank_used,
            deadline=F("deadline") + gained,
            warn_at=F("warn_at") + gained,
        )
