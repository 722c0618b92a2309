"""What becomes of a deleted account's tournaments."""

from datetime import datetime

from django.db import transaction
from django.db.models import F

from accounts.models import User
from games.actions.tournaments.directing import call_off, resume
from games.models import EntryState, LogKind, Stage, Tournament
from games.queries.tournaments import involving


@transaction.atomic
def leave_tournaments(user: User, now: datetime) -> None:
    """Those that they direct run on by themselves, unless they were waiting for their word."""
    running = Tournament.objects.filter(involving(user), ended_at=None)
    for tournament in running.select_for_update(no_key=True).order_by("id"):
        if tournament.director_id != user.pk:
            continue
        if tournament.status == Stage.OPEN and not tournament.starts_at:
            call_off(tournament, now)
        else:
            resume(tournament.id, user, now)
    for tournament in user.directed.all():
        tournament.log.filter(kind=LogKind.MESSAGE).delete()
    user.entries.filter(is_hidden=True).delete()  # first, so that it makes no new version
    running.update(version=F("version") + 1)
    user.entries.filter(seed=None).delete()
    unfinished = user.entries.filter(state=EntryState.ENTERED, tournament__ended_at=None)
    unfinished.update(state=EntryState.WITHDRAWN)
