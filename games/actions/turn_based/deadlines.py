"""Deadlines: giving back the site's downtime, giving extra time, warning, and timing out."""

from datetime import datetime, timedelta
from time import monotonic

from django.db import transaction
from django.db.models import Case, F, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils.translation import gettext

from games.actions.disk import requiring_room
from games.actions.each import for_each
from games.actions.live.advancing import advance_table
from games.actions.matches.change import record, save
from games.actions.notices.writing import notify_of_low_time
from games.actions.tournaments.progress import give_back_to_tournaments
from games.actions.turn_based.clock import extend_clock
from games.antsy.rules.moves import Entry
from games.errors import Forbidden, Invalid, MatchNotActive, StaleTurn
from games.models import (
    Game,
    Heartbeat,
    Match,
    Notice,
    NoticeKind,
    Status,
    Turn,
    TurnKind,
    Vacation,
)
from games.models.heartbeat import SHORTEST_OUTAGE
from games.queries.match import LoadedMatch, load_match

USUAL_GIFT_SECONDS = 24 * 3600
FULLEST_CLOCK = timedelta(days=28)


@requiring_room()
@transaction.atomic
def give_back_downtime(now: datetime) -> None:
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(id=1, defaults={"at": now})
    silence, began = now - beat.at, monotonic()
    if silence >= SHORTEST_OUTAGE:
        # Tournaments, vacations, matches: the order in which every other action locks them.
        give_back_to_tournaments(silence, now)
        Vacation.objects.exclude(until=None).update(until=F("until") + silence)
        _give_back_to_clocks(beat.at, now)
        # While the heartbeat is still old, which is how they know.
        live = Match.objects.filter(due_at__isnull=False).values_list("id", flat=True)
        for_each(live, lambda match_id: advance_table(match_id, now))
    if silence > timedelta(0):
        # On a large site all that takes seconds, which must not pass for another outage.
        beat.at = now + timedelta(seconds=int(monotonic() - began))
        beat.save()


def _give_back_to_clocks(since: datetime, now: datetime) -> None:
    """Turns go on while only the sweep is down. A clock begun then gets back just what it ran."""
    running = Match.objects.filter(game=Game.ANTSY, deadline__isnull=False)
    # Locked first, or the update could read a match after a turn and its history before it.
    list(running.select_for_update(no_key=True).order_by("id").values_list("id"))
    # A third player's resignation leaves the mover's clock running.
    moves = Turn.objects.filter(match=OuterRef("pk")).exclude(kind=TurnKind.RESIGN)
    begun = Coalesce(Subquery(moves.order_by("-number").values("at")[:1]), "started_at", since)
    # A paused one moves with its vacation, by the whole outage.
    lost_since = Case(
        When(paused_until=None, then=Least(Greatest(begun, since), now)), default=since
    )
    lost = Value(now) - lost_since
    later = {name: F(name) + lost for name in ("deadline", "warn_at", "paused_until")}
    running.update(**later, version=F("version") + 1)


def overdue(now: datetime) -> QuerySet[Match]:
    """Our own bots never lose on time: if one is late, the fault is ours."""
    return Match.objects.filter(game=Game.ANTSY, deadline__lte=now, bot_due_at=None)


@transaction.atomic
def time_out(match_id: str, now: datetime) -> None:
    loaded = load_match(match_id, lock=True)
    # Asked again under the lock, since the turn may have arrived meanwhile.
    if overdue(now).filter(pk=match_id).exists():
        seat = loaded.number_of(loaded.match.to_move_id)
        assert seat is not None
        record(loaded, Entry(seat, TurnKind.TIMEOUT), now)


@transaction.atomic
def warn_of_low_time(match_id: str, now: datetime) -> None:
    loaded = load_match(match_id, lock=True)
    match, mover = loaded.match, loaded.mover
    if mover and match.warn_at and match.warn_at <= now:
        match.warn_at = None
        match.save(update_fields=["warn_at"])
        notify_of_low_time(match, mover.user, now)


@transaction.atomic
def give_extra_time(
    match_id: str, user_id: int, now: datetime, seconds: int | None = None, turn: int | None = None
) -> LoadedMatch:
    loaded = load_match(match_id, lock=True)
    match, giver, mover = loaded.match, loaded.own_seat(user_id), loaded.mover
    if match.is_over or match.status == Status.OPEN:
        raise MatchNotActive(gettext("This match is not under way."))
    if not (loaded.position and mover and match.deadline and match.turn_seconds):
        raise Invalid(gettext("This match has no clock."))
    if turn not in (None, match.turn):
        raise StaleTurn(gettext("That turn has been played meanwhile."))
    if giver is mover or giver.number in loaded.position.table.left:
        raise Forbidden(gettext("Only an opponent who is still playing can give extra time."))
    gift = timedelta(seconds=seconds or min(match.turn_seconds, USUAL_GIFT_SECONDS))
    if match.deadline + gift - (match.paused_until or now) > FULLEST_CLOCK:
        detail = gettext("A clock holds at most %(days)s days.") % {"days": FULLEST_CLOCK.days}
        raise Invalid.field("seconds", detail)
    extend_clock(match, mover.user, gift, now)
    if match.warn_at:
        warning = Notice.objects.filter(match=match, user=mover.user, kind=NoticeKind.TIME_LOW)
        warning.update(kind=NoticeKind.YOUR_TURN)
    save(loaded)
    return loaded
