"""Trying a puzzle and giving it up. The first try is rated, and the first ending stands."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext, gettext_noop

from accounts.local_time import today_for
from accounts.models import User
from games.actions.limits import Limit
from games.actions.locks import lock_player
from games.actions.turn_based.turns import explaining_illegal_steps
from games.antsy.models import PlayStatus, PuzzlePlay, Shelf, StoredPuzzle
from games.antsy.puzzle_queries import play_of, standing_of
from games.antsy.puzzles.puzzle import Puzzle
from games.antsy.puzzles.rating import START, rating_change
from games.antsy.rules.steps import Step, step_to_json
from games.antsy.rules.table import Draft
from games.core.errors import IllegalStep

TRIES = Limit("puzzle-tries", 60, 60, gettext_noop("You can try %(most)s turns a minute."))


def try_turn(
    stored: StoredPuzzle, user: User, steps: Sequence[Step], now: datetime
) -> tuple[bool, Draft, PuzzlePlay]:
    """Whether the turn solves it. An illegal one costs nothing."""
    puzzle = Puzzle.from_json(stored.setup)
    with explaining_illegal_steps():
        if not steps:
            raise IllegalStep("empty_turn", gettext("A turn needs at least one step."), 0)
        draft = puzzle.after(steps)
    TRIES.spend(user, now)
    is_solved, sent = puzzle.is_solved_by(draft), [step_to_json(step) for step in steps]
    with _playing(stored, user, now, is_solved=is_solved) as play:
        if play.status == PlayStatus.TRYING and sent != play.last_try:
            play.tries, play.last_try = play.tries + 1, sent
            if is_solved:
                play.status = PlayStatus.SOLVED
                if stored.date and stored.date >= today_for(user, now):
                    play.streak_day = stored.date
    return is_solved, draft, play


def give_up(stored: StoredPuzzle, user: User, now: datetime) -> PuzzlePlay:
    with _playing(stored, user, now, is_solved=False) as play:
        if play.status == PlayStatus.TRYING:
            play.status = PlayStatus.GIVEN_UP
    return play


@contextmanager
def _playing(
    stored: StoredPuzzle, user: User, now: datetime, *, is_solved: bool
) -> Iterator[PuzzlePlay]:
    with transaction.atomic():
        lock_player(user)
        play = play_of(user, stored)
        if play is None:
            play = PuzzlePlay(user=user, puzzle=stored, at_first_try=is_solved, began_at=now)
            if stored.shelf != Shelf.MISSED:
                rating, rated, _ = standing_of(user)
                play.rating_change = rating_change(rating, rated, stored.rating, solved=is_solved)
        play.played_at = now
        yield play
        play.save()


def adopt_plays(guest: User, user: User) -> None:
    """Where both have met a puzzle, the account's first try and its ending stand."""
    guest.missed_puzzles.update(owner=user)
    theirs = {play.puzzle_id: play for play in guest.puzzle_plays.all()}
    if not theirs:
        return
    for own in user.puzzle_plays.filter(puzzle__plays__user=guest):
        other = theirs[own.puzzle_id]
        if own.status == PlayStatus.TRYING:
            own.status, own.tries = other.status, own.tries + other.tries
        if own.status == PlayStatus.SOLVED:
            own.streak_day = own.streak_day or other.streak_day
        own.save()
        other.delete()
    guest.puzzle_plays.update(user=user)
    _rate_again(user)


def _rate_again(user: User) -> None:
    rated = user.puzzle_plays.filter(rating_change__isnull=False).order_by("began_at", "pk")
    rows = rated.values_list("pk", "puzzle__rating", "at_first_try", "rating_change")
    rating, changed = START, []
    for number, (key, puzzle_rating, solved, before) in enumerate(rows):
        change = rating_change(rating, number, puzzle_rating, solved=solved)
        rating += change
        if change != before:
            changed.append(PuzzlePlay(pk=key, rating_change=change))
    PuzzlePlay.objects.bulk_update(changed, ["rating_change"], batch_size=200)


def forget_plays(user: User) -> None:
    user.puzzle_plays.all().delete()
    user.missed_puzzles.all().delete()
