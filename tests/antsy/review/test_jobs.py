"""Leases, lost jobs and failure."""

from contextlib import suppress

import pytest

from games.antsy.actions import reviews
from games.antsy.actions.reviews import LEASE, MOST_TRIES, requeue_lost_reviews
from games.antsy.models import Review
from games.outbound.thinking import ThinkingFailed
from tests.antsy.support.reviews import path_of, short_match


@pytest.fixture
def path(time, al, bo, queue, losses, monkeypatch):
    """Of a review of seven entries that has been asked for, and takes them three at a time."""
    monkeypatch.setattr(reviews, "_MOST_ENTRIES", 3)
    path = path_of(short_match(al, bo)[0])
    al.post(path, expect=202)
    return path


def progress(player, path):
    review = player.get(path)
    return review["status"], review["examined"], len(review["chances"])


def test_a_job_is_safe_to_run_twice_or_late(al, path, queue):
    first = queue.jobs[0]
    queue.jobs.append(first)
    queue.run_next(), queue.run_next()
    assert (progress(al, path), len(queue.jobs)) == (("working", 3, 3), 1)
    queue.run_all()
    queue.jobs.append(first)
    queue.run_all()
    assert progress(al, path) == ("done", 7, 8)


def test_a_review_goes_on_without_naming_a_deleted_asker(al, bo, path, queue):
    al.post("/me/delete", {"username": "al"})
    assert Review.objects.get().asked_by is None
    queue.run_all()
    assert progress(bo, path)[0] == "done"


def test_a_job_rests_when_its_time_is_up(time, al, path, queue, monkeypatch):
    def slowly(function, *args):
        time.now += reviews._LONGEST_JOB
        return function(*args)

    monkeypatch.setattr(reviews, "think", slowly)
    queue.run_next()
    assert progress(al, path) == ("working", 1, 1)


def test_a_lost_job_is_queued_again_and_loses_nothing(time, al, path, queue):
    queue.run_next()
    queue.jobs.clear()
    for seconds, jobs in [(LEASE.seconds - 1, 0), (1, 1), (1, 1)]:
        time.passes(seconds=seconds)
        assert len(queue.jobs) == jobs
    queue.run_next()
    assert progress(al, path) == ("working", 6, 6)
    queue.run_all()
    resumed = al.get(path)
    Review.objects.all().delete()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reviews, "_MOST_ENTRIES", 100)
        al.post(path, expect=202), queue.run_next()
    assert al.get(path) == resumed


def test_a_long_wait_in_the_queue_is_not_a_failure(time, al, path, queue):
    for _ in range(2 * MOST_TRIES):
        time.passes(seconds=LEASE.seconds)
    queue.run_all()
    assert progress(al, path) == ("done", 7, 8)


def test_a_job_that_was_overtaken_stores_nothing(time, al, path, queue, monkeypatch):
    plainly = reviews.think

    def overtaken(function, *args):
        monkeypatch.setattr(reviews, "think", plainly)
        time.passes(seconds=LEASE.seconds)
        queue.run_next(), queue.run_next()
        return function(*args)

    monkeypatch.setattr(reviews, "think", overtaken)
    queue.run_next()
    assert (progress(al, path), len(queue.jobs)) == (("working", 6, 6), 1)


@pytest.mark.parametrize("trouble", [ThinkingFailed, SystemExit], ids=["error", "death"])
def test_it_gives_up_and_can_be_asked_for_again(time, al, path, queue, monkeypatch, trouble):
    queue.run_next()
    tries = []

    def failing(*args):
        tries.append(args)
        raise trouble

    with monkeypatch.context() as patch:
        patch.setattr(reviews, "think", failing)
        for _ in range(MOST_TRIES + 3):
            with suppress(SystemExit):
                queue.run_all()
            time.passes(seconds=LEASE.seconds)
    assert (progress(al, path), len(tries), queue.jobs) == (("failed", 3, 3), MOST_TRIES, [])
    assert al.post(path, expect=202)["examined"] == 3
    queue.run_all()
    assert progress(al, path) == ("done", 7, 8)


def test_the_sweep_spends_one_query_on_them(time, path, django_assert_num_queries):
    with django_assert_num_queries(1):
        requeue_lost_reviews(time.now)
