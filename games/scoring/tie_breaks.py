"""Tie-breaks from the strength of opponents, after FIDE's regulations of September 2023.

A round counts the mean over the others at the table, so it weighs the same at any table size,
and for pairs the figures are those of chess.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile

from games.scoring.points import DRAW, LOSS
from games.scoring.results import Card, Result, ResultKind, total

_NOT_PAIRED = {ResultKind.LATE_CREDIT, ResultKind.ABSENT}  # FIDE's "requested byes"
_VOLUNTARILY_UNPLAYED = {*_NOT_PAIRED, ResultKind.FORFEIT}


@dataclass(frozen=True)
class _Share:
    """What one round adds."""

    buchholz: Fraction
    sonneborn_berger: Fraction
    voluntarily_unplayed: bool


def adjusted_score(card: Card) -> Fraction:
    """What an entrant is worth to their opponents (article 16.3).

    Rounds missed after leaving count as draws, or having met someone who left would be a handicap.
    """
    since_leaving = takewhile(lambda result: result.kind in _VOLUNTARILY_UNPLAYED, reversed(card))
    missed = [result for result in since_leaving if result.kind in _NOT_PAIRED]
    return total(card) - total(missed) + DRAW * len(missed)


def swiss_tie_breaks(
    card: Card, adjusted: Mapping[int, Fraction]
) -> tuple[Fraction, Fraction, Fraction]:
    """Buchholz cut 1, Buchholz and Sonneborn-Berger."""
    own = total(card)
    shares = [_share(result, own, adjusted) for result in card if result.kind != ResultKind.PLAYING]
    buchholz = sum((share.buchholz for share in shares), LOSS)
    # Article 16.5: staying away must not also let one drop a weak opponent.
    cuttable = [share for share in shares if share.voluntarily_unplayed] or shares
    cut = min((share.buchholz for share in cuttable), default=LOSS)
    return buchholz - cut, buchholz, sum((share.sonneborn_berger for share in shares), LOSS)


def _share(result: Result, own: Fraction, adjusted: Mapping[int, Fraction]) -> _Share:
    # Article 16.4: a game not played is against a dummy who has one's own score.
    games = [
        (adjusted[meeting.opponent] if meeting.played else own, meeting.score or LOSS)
        for meeting in result.meetings
    ] or [(own, result.points)]
    return _Share(
        sum((strength for strength, _ in games), LOSS) / len(games),
        sum((strength * score for strength, score in games), LOSS) / len(games),
        result.kind in _VOLUNTARILY_UNPLAYED,
    )


def round_robin_sonneborn_berger(card: Card, points: Mapping[int, Fraction]) -> Fraction:
    """Where pairings are fixed beforehand, a forfeit is a game like any other (article 15)."""
    meetings = (meeting for result in card for meeting in result.meetings)
    return sum((points[each.opponent] * each.score for each in meetings if each.score), LOSS)
