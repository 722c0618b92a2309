"""What reviews are made from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext

from accounts.models import User
from games.antsy.rules.moves import Entry, play
from games.antsy.rules.table import View
from games.errors import MatchNotFinished
from games.models import Closure, Game, Match, Seat, Status, Turn, TurnKind
from games.queries.history import entries_between, position_after
from games.queries.match import LoadedMatch, load_match
from games.speedy_ants.review import Answer, answers_of
from games.speedy_ants.rules.storage import verdict_from_json
from games.speedy_ants.rules.verdict import Verdict

TREND_MATCHES = 50


def reviewable(match_id: str) -> LoadedMatch:
    loaded = load_match(match_id)
    if loaded.match.status == Status.FINISHED:
        return loaded
    if loaded.match.ended_by == Closure.ANNULLED:
        raise MatchNotFinished(gettext("Staff annulled this match, so it has no review."))
    if loaded.match.is_over:
        raise MatchNotFinished(gettext("This match was called off, so it has no review."))
    raise MatchNotFinished(gettext("A match can be reviewed once it has finished."))


def as_faced(loaded: LoadedMatch, turns: Sequence[int]) -> Iterator[tuple[View, Entry]]:
    """These entries in order, each with what its player saw, from a single replay."""
    match, position = loaded.match, position_after(loaded, 0)
    for entry in entries_between(match, 0, max(turns, default=-1) + 1):
        if position.turn in turns:
            yield position.view(entry.seat), entry
        position = play(position, entry, match.seed)


def latest_races(user: User, *, practice: bool, typing: bool) -> list[tuple[Match, list[Answer]]]:
    """Oldest first, in two queries."""
    finished = Seat.objects.filter(
        user=user,
        match__game=Game.SPEEDY_ANTS,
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
