"""Deleting an account while another request holds what it needs."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from games.actions.players import account_deletion
from games.actions.players.account_deletion import close_account
from games.actions.players.preferences import set_preferences
from games.models import Feed, FeedEvent, Match, Vacation
from tests.support.client import start_past_setup
from tests.support.locks import is_anyone_waiting, on_its_own_connection
from tests.support.site import PATIENCE, wait_for

pytestmark = [pytest.mark.services, pytest.mark.django_db(transaction=True)]


@contextmanager
def deleting_while_holding(rows, player):
    """Its body fails at the first sign of a deadlock, as one that has waited a second would."""
    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL deadlock_timeout = '1ms'")
            assert list(rows.select_for_update(no_key=True))
            leaving = thread.submit(
                on_its_own_connection, close_account, player.user, timezone.now()
            )
            wait_for(is_anyone_waiting)
            yield
        leaving.result(PATIENCE)
    player.get("/me", 401)
    assert not Match.objects.filter(seats__user=player.user, ended_at=None).exists()


def test_taking_the_last_seat_locks_a_match_and_then_a_vacation(al, bo):
    start_past_setup(al, bo)
    Vacation.objects.get_or_create(user=al.user)
    with deleting_while_holding(Match.objects.all(), al):
        Vacation.objects.select_for_update().get(user=al.user)


def test_preferences_lock_the_player_and_then_their_matches(al, bo):
    _, (mover, _) = start_past_setup(al, bo, turn_seconds=86400)
    with deleting_while_holding(User.objects.filter(pk=mover.user.pk), mover):
        set_preferences(mover.user.pk, timezone.now(), time_zone="Asia/Tokyo", auto_vacation=True)


def test_reading_a_feed_locks_it_and_then_its_events(al, bo, monkeypatch):
    def receive_an_event(user):
        """After the others have been deleted in batches."""
        late = FeedEvent(user=user, type="your_turn", at=timezone.now())
        with ThreadPoolExecutor(1) as thread:
            thread.submit(on_its_own_connection, late.save).result(PATIENCE)

    start_past_setup(al, bo)
    al.get("/events")
    monkeypatch.setattr(account_deletion, "revoke_apps", receive_an_event)
    with deleting_while_holding(Feed.objects.filter(user=al.user), al):
        assert al.user.events.select_for_update()


def test_it_keeps_no_ratings_locked_while_it_waits(al, bo, cy, fresh):
    """Or others' last turns would queue behind it, and close a circle with whatever it awaits."""
    start_past_setup(al, bo, rated=True, turn_seconds=86400)
    other, _ = start_past_setup(bo, cy, rated=True, turn_seconds=86400)
    with deleting_while_holding(User.objects.filter(pk=al.user.pk), al):
        assert cy.resign(other)["status"] == "finished"
