"""Reviewing Antsy matches. A job works for a moment, stores what it found, and queues the next.

Short jobs let reviews share the worker, lose little in a restart, and never delay a shutdown.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from django.db.models import F
from django.utils.translation import gettext

from accounts.models import User
from games.actions.batches import fair_batch
from games.actions.limits import REVIEWS
from games.antsy.models import Review, ReviewStatus
from games.antsy.queries import entries_between
from games.antsy.review import examine
from games.antsy.rules.position import position_from_json, position_to_json
from games.errors import RateLimited
from games.models import Status
from games.outbound.jobs import queue_job
from games.outbound.thinking import in_spare_time, think
from games.queries.history import position_after
from games.queries.match import LoadedMatch, load_match

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=20)
MOST_TRIES = 5
MOST_AT_ONCE, MOST_FOR_ONE = 50, 20
_RETRY = timedelta(seconds=2)
_LONGEST_JOB = timedelta(seconds=1)
_MOST_ENTRIES = 20
_ENDED = {"due_at": None, "asked_by": None}


def request_review(loaded: LoadedMatch, user: User, now: datetime) -> bool:
    """Returns whether it started any work. A failed review resumes where it stopped."""
    match = loaded.match
    own = Review.objects.filter(match=match)
    if own.exclude(status=ReviewStatus.FAILED).exists():
        return False
    askers = list(Review.objects.filter(due_at__isnull=False).values_list("asked_by", flat=True))
    if len(askers) >= MOST_AT_ONCE or askers.count(user.person_id) >= MOST_FOR_ONE:
        detail = gettext("Many reviews are under way just now. Try again in a minute.")
        raise RateLimited(detail, retry_after=60)
    REVIEWS.spend(user, now)
    fresh = {**_ready_for_a_job(now), "asked_by_id": user.person_id}
    _, is_new = Review.objects.get_or_create(match=match, defaults=fresh)
    if not (is_new or own.filter(status=ReviewStatus.FAILED).update(**fresh)):
        return False
    queue_review(match.id, fresh["lease"], user.person_id)
    return True


def advance_review(match_id: str, lease: str, clock: Callable[[], datetime]) -> None:
    """Safe to run twice, or late."""
    own, taken = Review.objects.filter(pk=match_id, status=ReviewStatus.WORKING), uuid4().hex
    if not own.filter(lease=lease).update(
        lease=taken, due_at=clock() + LEASE, tries=F("tries") + 1
    ):
        return
    review, loaded = Review.objects.get(pk=match_id), load_match(match_id)
    if loaded.match.status != Status.FINISHED:  # annulled meanwhile
        own.delete()
    elif review.tries > MOST_TRIES:
        own.filter(lease=taken).update(status=ReviewStatus.FAILED, **_ENDED)
    else:
        try:
            with in_spare_time():
                changes = _examine_some(review, loaded, clock)
        except Exception:
            logger.exception("Could not review %s", match_id)
            own.filter(lease=taken).update(due_at=clock() + _RETRY)
            return
        # Checked by progress and not by lease: a late job's work is good unless another stored it
        # first.
        if own.filter(examined=review.examined).update(**changes) and changes["due_at"]:
            queue_review(match_id, changes["lease"], review.asked_by_id)


def requeue_lost_reviews(now: datetime) -> None:
    """Keeps the same lease, so that a job which is merely still queued remains valid."""
    lost = Review.objects.filter(due_at__lte=now)
    for match_id, lease, person_id in fair_batch(lost, "asked_by", "due_at", "match", "lease"):
        if lost.filter(pk=match_id, lease=lease).update(due_at=now + LEASE):
            queue_review(match_id, lease, person_id)


def forget_asker(user: User) -> None:
    """Their reviews go on, for the matches' other players."""
    Review.objects.filter(asked_by=user).update(asked_by=None)


def _examine_some(
    review: Review, loaded: LoadedMatch, clock: Callable[[], datetime]
) -> dict[str, Any]:
    match, rest_at = loaded.match, clock() + _LONGEST_JOB
    stored = review.position
    position = position_from_json(stored) if stored else position_after(loaded, 0)
    chances, judgements = list(review.chances), list(review.judgements)
    for entry in entries_between(match, review.examined, review.examined + _MOST_ENTRIES):
        before, judgement, position = think(examine, position, entry, match.seed, match.id)
        chances.append(before)
        if judgement:
            judgements.append(judgement.to_json())
        if clock() >= rest_at:
            break
    found = {"examined": position.turn, "chances": chances, "judgements": judgements}
    if position.turn == match.turn:
        return {**found, "position": None, "status": ReviewStatus.DONE, **_ENDED}
    return {**found, "position": position_to_json(position), **_ready_for_a_job(clock())}


def _ready_for_a_job(now: datetime) -> dict[str, Any]:
    return {"status": ReviewStatus.WORKING, "lease": uuid4().hex, "due_at": now + LEASE, "tries": 0}


def queue_review(match_id: str, lease: str, person_id: int | None) -> None:
    queue_job("games.advance_review", match_id, lease, share=person_id)
