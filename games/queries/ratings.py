"""Ratings as they stand."""

from collections import defaultdict
from collections.abc import Iterable

from accounts.models import User
from games.models import Game, Rating
from games.scoring.ratings import Skill


def skills_of(user: User) -> dict[str, Skill]:
    stored = {rating.game: rating.skill for rating in user.ratings.all()}
    return {game: stored.get(game, Skill()) for game in Game.values}


def skills_at(game: str, user_ids: Iterable[int]) -> dict[int, Skill]:
    """A newcomer's for anyone who has none."""
    stored = Rating.objects.filter(game=game, user__in=list(user_ids))
    return defaultdict(Skill, {rating.user_id: rating.skill for rating in stored})
