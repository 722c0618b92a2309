"""What one account can pile up does not make one transaction long."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import batches
from games.models import FeedEvent, Match
from tests.support.client import start_with_turn_of


def test_a_vacation_pauses_any_number_of_clocks_in_the_same_statements(al, bo):
    statements = []
    for more in (1, 3):
        for _ in range(more):
            start_with_turn_of(al, bo, turn_seconds=3 * 86400)
        al.put("/me/vacation"), al.delete("/me/vacation")
        with CaptureQueriesContext(connection) as captured:
            al.put("/me/vacation")
        assert not Match.objects.filter(paused_until=None).exists()
        statements.append(len(captured))
        al.delete("/me/vacation")
    assert statements[0] == statements[1]


def test_deleting_an_account_deletes_its_events_a_batch_at_a_time(time, al, monkeypatch):
    monkeypatch.setattr(batches, "_DELETED_AT_ONCE", 2)
    monkeypatch.setattr(batches, "_MOST_BATCHES", 2)
    FeedEvent.objects.bulk_create(
        FeedEvent(user=al.user, type="your_turn", at=time.now) for _ in range(7)
    )
    deleted = []

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith('DELETE FROM "games_feedevent"'):
            deleted.append(context["cursor"].rowcount)
        return result

    with connection.execute_wrapper(count):
        al.post("/me/delete", {"username": "al"})
    assert (max(deleted), sum(deleted)) == (2, 7)
