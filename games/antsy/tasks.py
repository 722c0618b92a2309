"""Antsy's Celery tasks."""

from celery import shared_task
from django.utils import timezone

from games.antsy.actions import puzzle_stock, reviews


@shared_task(name="games.advance_review")
def advance_review(match_id: str, lease: str) -> None:
    reviews.advance_review(match_id, lease, timezone.now)


@shared_task(name="games.mine_puzzles")
def mine_puzzles() -> None:
    puzzle_stock.mine_some(timezone.now)
