"""Deleting an account while an opponent's request holds what it needs."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.actions.players.leaving import close_account
from games.models import Vacation
from games.queries.match import load_match
from tests.support.client import start_past_setup
from tests.support.site import PATIENCE, wait_for


def is_anyone_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


@pytest.mark.services
@pytest.mark.django_db(transaction=True)
def test_it_gives_way_rather_than_deadlock(al, bo):
    match, _ = start_past_setup(al, bo)
    Vacation.objects.get_or_create(user=al.user)

    def leave():
        try:
            close_account(al.user, timezone.now())
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic():  # the locks of taking the last seat, in their order
            load_match(match["id"], lock=True)
            leaving = thread.submit(leave)
            wait_for(is_anyone_waiting)
            Vacation.objects.select_for_update().get(user=al.user)
        leaving.result(PATIENCE)
    assert bo.view(match)["status"] == "finished"
    al.get("/me", 401)
