"""What a finished race leaves behind, besides its places."""

from datetime import datetime

from games.models import FairPlayFlag, PracticeRun
from games.models.match import Unrated
from games.queries.history import verdicts
from games.queries.match import LoadedMatch
from games.speedy_ants.rules.fair_play import suspicions
from games.speedy_ants.rules.practice import score


def flag_unfair_play(loaded: LoadedMatch, now: datetime) -> None:
    match, rounds = loaded.match, verdicts(loaded.match)
    flags = [
        FairPlayFlag(
            seat=seat,
            reason=reason,
            evidence=evidence,
            made_unrated=match.rated and seat.played_place == 1,
            at=now,
        )
        for seat in loaded.seats
        if not seat.user.is_bot and seat.number is not None
        for reason, evidence in suspicions(rounds, seat.number).items()
    ]
    FairPlayFlag.objects.bulk_create(flags)
    if any(flag.made_unrated for flag in flags):
        match.unrate(Unrated.FAIR_PLAY)


def score_practice(loaded: LoadedMatch, now: datetime) -> None:
    match = loaded.match
    PracticeRun.objects.create(
        match=match,
        user=loaded.seats[0].user,
        typing=match.options["typing"],
        at=now,
        **score(verdicts(match))._asdict(),
    )
