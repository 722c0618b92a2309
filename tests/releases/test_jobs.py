"""Jobs that a release left waiting in Redis, for matches that have moved on meanwhile."""

import pytest

from antsite.celery import app
from games.models import Match
from tests.support.client import start_past_setup

JOBS = {
    "games.play_bot_turn": lambda match: (match, 0),
    "games.advance_review": lambda match: (match, "a lease"),
    "games.deliver_webhook": lambda match: (1, "2026-12-01T10:00:00+00:00"),
    "games.deliver_notices": lambda match: ("email",),
    "games.sweep": lambda match: (),
    "games.prune": lambda match: (),
}


@pytest.mark.parametrize("name", JOBS)
def test_an_old_job_runs_and_does_no_harm(al, bo, name):
    match, _ = start_past_setup(al, bo)
    before = list(Match.objects.order_by("id").values())
    app.loader.import_default_modules()
    app.tasks[name].run(*JOBS[name](match["id"]))
    assert list(Match.objects.order_by("id").values()) == before
