"""Personal bests as JSON."""

from typing import Any

from accounts.models import User
from games.serializers.match import time_json
from games.speedy_ants.models import PracticeRun
from games.speedy_ants.queries import personal_bests


def bests_json(user: User, *, typing: bool) -> dict[str, Any]:
    bests = personal_bests(user, typing=typing)
    return {
        "runs": bests.runs,
        "fastest_ms": bests.fastest_ms,
        "best": [run_json(run) for run in bests.best],
        "latest": run_json(bests.latest) if bests.latest else None,
    }


def run_json(run: PracticeRun) -> dict[str, Any]:
    return {
        "match": run.match_id,
        "total_ms": run.total_ms,
        "mistakes": run.mistakes,
        "fastest_ms": run.fastest_ms,
        "at": time_json(run.at),
    }
