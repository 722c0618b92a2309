"""Short finished matches to review, and their jobs run by hand."""

from django.utils import timezone

from games.antsy.actions import reviews
from tests.antsy.support.advice import play_on
from tests.support.client import start


def short_match(*players, turns=6):
    """Everyone but the first seat resigns, once it has had this many turns, setup included."""
    match, seated = start(*players)
    match = play_on(match, seated, turns)
    for player in reversed(seated[1:]):
        match = player.resign(match)
    return match, seated


def path_of(match):
    return f"/matches/{match['id']}/review"


class Queue:
    """Stands in for the broker and the thinking process, which the live tests use."""

    def __init__(self, monkeypatch):
        self.jobs = []
        monkeypatch.setattr(reviews, "queue_review", lambda *job: self.jobs.append(job[:2]))
        monkeypatch.setattr(reviews, "think", lambda function, *args: function(*args))

    def run_next(self):
        reviews.advance_review(*self.jobs.pop(0), timezone.now)

    def run_all(self):
        while self.jobs:
            self.run_next()


# Whatever the bot thought of it, the first seat's first turn after setup becomes a blunder.
REGRADE = """
from random import Random
from games.antsy.bots.levels import choose_turn
from games.antsy.models import Review
from games.queries.history import position_after
from games.queries.match import load_match
from games.antsy.review import Judgement
view = position_after(load_match("{id}"), {seats}).view(0)
blunder = Judgement({seats}, 0, choose_turn(view, Random(2), "medium"), 0.6, 0.3)
Review.objects.filter(pk="{id}").update(judgements=[blunder.to_json()])
"""
