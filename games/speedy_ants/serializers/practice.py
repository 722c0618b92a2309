"""Personal bests as JSON."""

from typing import Annotated, TypedDict

from accounts.models import User
from games.core.shapes import Time, doc
from games.serializers.encoding import from_row
from games.speedy_ants.models import PracticeRun
from games.speedy_ants.queries import personal_bests


class PracticeRunJson(TypedDict):
    match: str
    total_ms: int
    mistakes: int
    fastest_ms: int | None
    at: Time


class PersonalBestsJson(TypedDict):
    runs: int
    fastest_ms: Annotated[int | None, doc("The fastest right grab of any run.")]
    best: list[PracticeRunJson]
    latest: PracticeRunJson | None


def bests_json(user: User, *, typing: bool) -> PersonalBestsJson:
    bests = personal_bests(user, typing=typing)
    latest = run_json(bests.latest) if bests.latest else None
    return from_row(PersonalBestsJson, bests, best=[*map(run_json, bests.best)], latest=latest)


def run_json(run: PracticeRun) -> PracticeRunJson:
    return from_row(PracticeRunJson, run, match=run.match_id)
