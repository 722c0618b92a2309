"""What is removed with age, and what is not."""

from datetime import timedelta
from uuid import uuid4

from django.contrib.sessions.models import Session

from accounts.models import User
from games.actions.live.leases import renew_lease
from games.actions.pruning import prune
from games.models import Lease, Notice
from tests.support.client import Player, start_with_turn_of
from tests.support.event import Event
from tests.support.table import LiveTable


def test_old_notices_go_unless_they_still_wait_for_an_answer(time, al, bo):
    finished, running = start_with_turn_of(al, bo), start_with_turn_of(al, bo)
    bo.resign(finished)
    Event(bo).order("invitations", list="al")
    kinds = Notice.objects.filter(user=al.user).values_list("kind", "match")
    waiting = {("your_turn", running["id"]), ("invitation", None)}
    prune(time.now + timedelta(days=89))
    assert set(kinds.all()) == {*waiting, ("result", finished["id"])}
    prune(time.now + timedelta(days=91))
    assert set(kinds.all()) == waiting


def test_sessions_go_once_they_expire(time, browser):
    prune(time.now + timedelta(days=89))
    assert Session.objects.count() == 1
    prune(time.now + timedelta(days=91))
    assert Session.objects.count() == 0


def test_guests_who_left_no_trace_are_forgotten(time, al, bo):
    guests = [
        Player(name, is_guest=True, date_joined=time.now) for name in ("idle", "keen", "rude")
    ]
    LiveTable.racing(al, guests[1])
    al.post("/reports", {"player": "rude", "reason": "spam"}, 201)
    names = User.objects.values_list("username", flat=True)
    prune(time.now + timedelta(days=179))
    assert "idle" in names.all()
    prune(time.now + timedelta(days=181))
    assert set(names.all()) == {"al", "bo", "keen", "rude"}


def test_a_dead_processes_lease_is_removed(time):
    dead, alive, later = uuid4(), uuid4(), time.now + timedelta(days=2)
    renew_lease(dead, time.now), renew_lease(alive, later)
    prune(later)
    assert Lease.objects.get().pk == alive
