"""Practising, and what a finished race leaves behind besides its places."""

from datetime import datetime

from accounts.models import User
from games.actions.matches.create import NewMatch, new_table, open_table
from games.models import Unrated
from games.queries.match import LoadedMatch
from games.speedy_ants import NAME
from games.speedy_ants.models import FairPlayFlag, PracticeRun
from games.speedy_ants.queries import verdicts
from games.speedy_ants.rules.fair_play import suspicions
from games.speedy_ants.rules.practice import score

_PRACTICE_PAUSE_MS = 1200


def start_practice(player: User, now: datetime, *, typing: bool) -> LoadedMatch:
    terms = NewMatch(NAME, private=True, options={"pause_ms": _PRACTICE_PAUSE_MS, "typing": typing})
    return open_table(new_table(terms, 1, now), player, [], terms, now)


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
    last_place = max(seat.played_place or 0 for seat in loaded.seats)
    for flag in flags:
        if match.rated and flag.seat.played_place != last_place:  # they take nobody's points
            flag.seat.unrated_reason = Unrated.FAIR_PLAY


def score_practice(loaded: LoadedMatch, now: datetime) -> None:
    match = loaded.match
    PracticeRun.objects.create(
        match=match,
        user=loaded.seats[0].user,
        typing=match.options["typing"],
        at=now,
        **score(verdicts(match))._asdict(),
    )
