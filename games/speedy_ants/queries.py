"""Verdicts, a player's latest races, and their personal bests."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count, Min

from accounts.models import User
from games.models import Match, Seat, Status, Turn, TurnKind
from games.speedy_ants import NAME
from games.speedy_ants.models import PracticeRun
from games.speedy_ants.review import Answer, answers_of
from games.speedy_ants.rules.storage import verdict_from_json
from games.speedy_ants.rules.verdict import Verdict

BESTS_SHOWN = 5
TREND_MATCHES = 50


class Bests(NamedTuple):
    runs: int
    fastest_ms: int | None
    best: list[PracticeRun]
    latest: PracticeRun | None


def personal_bests(user: User, *, typing: bool) -> Bests:
    runs = user.practice_runs.filter(typing=typing)
    return Bests(
        **runs.aggregate(runs=Count("pk"), fastest_ms=Min("fastest_ms")),
        best=list(runs.order_by("total_ms", "at")[:BESTS_SHOWN]),
        latest=runs.order_by("at").last(),
    )


def verdicts(match: Match) -> list[Verdict]:
    stored = match.history.filter(kind=TurnKind.ROUND).values_list("verdict", flat=True)
    return [verdict_from_json(verdict) for verdict in stored if verdict]


def latest_races(user: User, *, practice: bool, typing: bool) -> list[tuple[Match, list[Answer]]]:
    """Oldest first, in two queries."""
    finished = Seat.objects.filter(
        user=user,
        match__game=NAME,
        match__status=Status.FINISHED,
        match__options__typing=typing,
        match__seat_count__range=(1, 1) if practice else (2, 6),
    )
    newest = finished.order_by("-match__ended_at", "match").select_related("match")
    seats = list(newest.defer("match__position")[:TREND_MATCHES])
    rounds = Turn.objects.filter(match__in=[seat.match_id for seat in seats], kind=TurnKind.ROUND)
    verdicts: dict[str, list[Verdict]] = defaultdict(list)
    for match_id, verdict in rounds.values_list("match", "verdict"):
        assert verdict is not None
        verdicts[match_id].append(verdict_from_json(verdict))
    return [
        (seat.match, answers_of(seat.number or 0, verdicts[seat.match_id]))
        for seat in reversed(seats)
    ]
