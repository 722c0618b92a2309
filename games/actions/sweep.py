"""The periodic job that does whatever has fallen due. Any number may run at once."""

from datetime import datetime

from django.db.models import QuerySet

from games.actions.batches import try_each
from games.actions.clubs.announcing import sweep_announcements
from games.actions.downtime import give_back_downtime
from games.actions.integrations.webhook_delivery import queue_due_webhooks
from games.actions.leagues.turnover import sweep_leagues
from games.actions.live.advancing import advance_table, unattended_tables
from games.actions.matches.invitations import expire
from games.actions.matches.rerating import requeue_lost_reratings
from games.actions.notices.delivery import queue_due_deliveries
from games.actions.series.making import sweep_series
from games.actions.staff.hiding import sweep_hiding
from games.actions.tournaments.progress import sweep_tournaments
from games.actions.turn_based.bots import requeue_lost_bot_turns
from games.actions.turn_based.deadlines import overdue, time_out, warn_of_low_time
from games.actions.turn_based.vacations import start_or_end_if_due, users_due_to_start_or_end
from games.core.registry import GAMES
from games.models import Match

_BATCH = 100


def sweep(now: datetime) -> None:
    give_back_downtime(now)
    _keep_clocks(now)
    try_each(unattended_tables(now, _BATCH), lambda match_id: advance_table(match_id, now))
    requeue_lost_bot_turns(now)
    try_each(_due(Match.objects.all(), "expires_at", now), lambda match_id: expire(match_id, now))
    sweep_hiding()
    sweep_announcements()
    queue_due_deliveries(now)
    queue_due_webhooks(now)
    requeue_lost_reratings(now)
    for game in GAMES.values():
        game.sweep(now)
    sweep_series(now)
    sweep_tournaments(now)  # these last, since each can take most of a second
    sweep_leagues(now)


def _keep_clocks(now: datetime) -> None:
    try_each(users_due_to_start_or_end(now), lambda user: start_or_end_if_due(user, now))
    try_each(_due(overdue(now), "deadline", now), lambda match_id: time_out(match_id, now))
    low = _due(Match.objects.all(), "warn_at", now)
    try_each(low, lambda match_id: warn_of_low_time(match_id, now))


def _due(matches: QuerySet[Match], field: str, now: datetime) -> list[str]:
    due = matches.filter(**{f"{field}__lte": now}).order_by(field)
    return list(due.values_list("id", flat=True)[:_BATCH])
