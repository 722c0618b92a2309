"""Deadlines: timing out, warning of low time, and giving extra time."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from games.actions.matches.change import Change
from games.actions.notices.writing import notify_of_low_time
from games.actions.turn_based.clock import extend_clock
from games.actions.turn_based.turns import apply_entry
from games.core.game_type import Entry
from games.core.registry import game_names
from games.errors import Forbidden, Invalid, MatchNotActive, StaleTurn
from games.models import Match, Notice, NoticeKind, Status, TurnKind
from games.queries.match import LoadedMatch, load_match

USUAL_GIFT_SECONDS = 24 * 3600
FULLEST_CLOCK = timedelta(days=28)


def overdue(now: datetime) -> QuerySet[Match]:
    """Our own bots never lose on time: if one is late, the fault is ours."""
    return Match.objects.filter(
        game__in=game_names(is_live=False), deadline__lte=now, bot_due_at=None
    )


@transaction.atomic
def time_out(match_id: str, now: datetime) -> None:
    change = Change.begin(match_id, now)
    # Asked again under the lock, since the turn may have arrived meanwhile.
    if overdue(now).filter(pk=match_id).exists():
        apply_entry(
            change, Entry(change.loaded.number_of(change.match.to_move_id), TurnKind.TIMEOUT)
        )
        change.save()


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
    if not (mover and match.deadline and match.turn_seconds):
        raise Invalid(gettext("This match has no clock."))
    if turn not in (None, match.turn):
        raise StaleTurn(gettext("That turn has been played meanwhile."))
    if giver is mover or giver.number in loaded.progress.left:
        raise Forbidden(gettext("Only an opponent who is still playing can give extra time."))
    gift = timedelta(seconds=seconds or min(match.turn_seconds, USUAL_GIFT_SECONDS))
    most = FULLEST_CLOCK + match.bank_left(mover.user_id)
    if match.deadline + gift - (match.paused_until or now) > most:
        detail = gettext("A clock holds at most %(days)s days, besides its reserve.")
        raise Invalid.field("seconds", detail % {"days": FULLEST_CLOCK.days})
    extend_clock(match, mover.user, gift, now)
    if match.warn_at:
        warning = Notice.objects.filter(match=match, user=mover.user, kind=NoticeKind.TIME_LOW)
        warning.update(kind=NoticeKind.YOUR_TURN)
    return Change(loaded, now).save()
