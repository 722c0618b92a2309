"""Reviews by a real Celery worker and its thinking process."""

from tests.antsy.support.reviews import path_of, short_match
from tests.support.site import wait_for

# Stores the first three entries as a job would, and then is lost, with its lease run out.
INTERRUPT = """
from django.utils import timezone
from games.antsy.actions import reviews
from games.antsy.models import Review
from games.models import Match
reviews._MOST_ENTRIES, reviews._LONGEST_JOB = 3, reviews.LEASE
reviews.queue_review = lambda *job: None
review = Review.objects.create(match=Match.objects.get(), lease="a", due_at=timezone.now())
reviews.advance_review(review.pk, "a", timezone.now)
Review.objects.update(due_at=timezone.now(), chances=[[0.25, 0.75]] * 3)
assert Review.objects.get().examined == 3
"""


def once_done(player, match):
    wait_for(lambda: player.get(path_of(match))["status"] != "working")
    return player.get(path_of(match))


def test_a_worker_reviews_a_match(site):
    match, (winner, *_) = short_match(*site.players(3), turns=6)
    winner.post(path_of(match), expect=202)
    review = once_done(winner, match)
    assert (review["status"], len(review["chances"])) == ("done", 9)
    assert review["chances"][-1] == [1, 0, 0]
    assert [player["judged"] for player in review["players"]] == [1, 1, 1]


def test_a_review_goes_on_from_where_it_was_after_a_restart(own_site):
    match, (winner, _) = short_match(*own_site.players(2), turns=4)
    own_site.kill()
    interrupted = own_site.run("shell", "-c", INTERRUPT)
    assert interrupted.returncode == 0, interrupted.stderr
    own_site.start()
    review = once_done(winner, match)
    assert (review["status"], len(review["chances"])) == ("done", 6)
    assert review["chances"][:3] == [[0.25, 0.75]] * 3
    assert [player["judged"] for player in review["players"]] == [1, 1]
