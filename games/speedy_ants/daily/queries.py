"""Days, runs, streaks and boards."""

import re
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from accounts.local_time import latest_day, today_for
from accounts.models import RelationKind, User
from accounts.relations import blocked_with, first_blocked_with, related
from games.core.streaks import StreakJson, streak
from games.errors import Forbidden, NotFound
from games.models import Club, Membership
from games.models.match import ID_PATTERN
from games.queries.club_access import is_member, load_club
from games.queries.strangers import strangers_among, strangers_to
from games.speedy_ants.models import DailyRun, RunKind

BOARD_ROWS = 100


class Board(NamedTuple):
    runs: int
    leaders: list[tuple[int, DailyRun]]  # each with its place
    own: tuple[int, DailyRun] | None


def begun_day(wanted: date | None, user: User | None, now: datetime) -> date:
    if wanted and wanted > latest_day(now):
        raise NotFound(gettext("That day has not begun anywhere."))
    return wanted or today_for(user, now)


def first_run(user: User, day: date) -> DailyRun | None:
    return user.daily_runs.filter(deal=day).exclude(kind=RunKind.REPEAT).first()


def left_unfinished(user: User, day: date) -> DailyRun | None:
    return user.daily_runs.filter(deal=day, finished_at=None, sitting__gt=0).first()


def answer_of(user: User, rival: DailyRun) -> DailyRun | None:
    return user.daily_runs.filter(rival=rival).order_by("created_at").last()


def streak_of(user: User, now: datetime) -> StreakJson:
    finished = user.daily_runs.filter(kind=RunKind.COUNTED).exclude(finished_at=None)
    return streak(finished.values_list("deal", flat=True), today_for(user, now))


def visible_run(run_id: str, viewer: User | None) -> DailyRun:
    """Its owner's, or a finished one for whoever has its link."""
    runs = DailyRun.objects.select_related("user")
    run = runs.filter(pk=run_id).first() if re.fullmatch(ID_PATTERN, run_id) else None
    if run is None or not _may_see(run, viewer):
        raise NotFound(gettext("There is no run with that id."))
    return run


def rival_of(run: DailyRun) -> DailyRun | None:
    return run.rival if run.rival and _may_see(run.rival, run.user) else None


def answers_to(run: DailyRun) -> list[DailyRun]:
    """The best runs of those who took up its challenge."""
    answers = _shown_to(run.user, DailyRun.objects.filter(rival=run))
    return list(answers.order_by("total_ms", "finished_at")[:BOARD_ROWS])


def own_club(club_id: str, user: User) -> Club:
    club = load_club(club_id, user)
    if not is_member(club.id, user):
        raise Forbidden(gettext("This is for members of the club only."))
    return club


def board(
    day: date, viewer: User | None, *, typing: bool, following: bool, club: Club | None
) -> Board:
    runs = DailyRun.objects.filter(deal=day, typing=typing, kind=RunKind.COUNTED)
    runs = _shown_to(viewer, runs).defer("rounds")
    if following and viewer:
        runs = runs.filter(Q(user=viewer) | Q(user__in=related(viewer, RelationKind.FOLLOW)))
    if club:
        runs = runs.filter(user__in=Membership.objects.filter(club=club).values("user"))
    best = list(runs.order_by("total_ms", "finished_at")[:BOARD_ROWS])
    times = [run.total_ms for run in best]
    own = runs.filter(user=viewer).first() if viewer else None
    return Board(
        runs=runs.count(),
        leaders=[(times.index(run.total_ms) + 1, run) for run in best],
        own=(runs.filter(total_ms__lt=own.total_ms).count() + 1, own) if own else None,
    )


def _shown_to(viewer: User | None, runs: QuerySet[DailyRun]) -> QuerySet[DailyRun]:
    runs = runs.filter(total_ms__isnull=False, struck=False, user__is_active=True)
    runs = runs.exclude(strangers_to(viewer, "user"))
    return (runs.exclude(user__in=blocked_with(viewer)) if viewer else runs).select_related("user")


def _may_see(run: DailyRun, viewer: User | None) -> bool:
    if viewer and viewer.pk == run.user_id:
        return True
    is_shared = run.finished_at is not None and run.user.is_active
    if viewer is None:
        return is_shared and not run.user.is_safe
    is_apart = first_blocked_with(viewer, [run.user]) or strangers_among(viewer, [run.user])
    return is_shared and not is_apart
