"""The last tie-break: how those who are still level did against each other."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import groupby

from games.scoring.points import LOSS
from games.scoring.results import Card, Cards


def mutual_scores(card: Card, tied: Collection[int], count_forfeits: bool) -> list[Fraction]:
    """One score for each of `tied` whom this entrant met: the mean, if they met again."""
    scores = defaultdict(list)
    for result in card:
        for meeting in result.meetings:
            counts = meeting.opponent in tied and (meeting.played or count_forfeits)
            if counts and meeting.score is not None:
                scores[meeting.opponent].append(meeting.score)
    return [sum(each, LOSS) / len(each) for each in scores.values()]


def separate(tied: Sequence[int], cards: Cards, count_forfeits: bool) -> list[list[int]]:
    """Best first, in groups that stay level."""
    among = set(tied)
    scores = {entrant: mutual_scores(cards[entrant], among, count_forfeits) for entrant in tied}
    made = {entrant: sum(scores[entrant], LOSS) for entrant in tied}
    unmet = {entrant: len(tied) - 1 - len(scores[entrant]) for entrant in tied}
    order = sorted(tied, key=lambda entrant: -made[entrant])

    if any(unmet.values()):
        # Someone goes ahead only if no outcome of the missing games could have caught them.
        groups = []
        while order[1:] and all(made[order[0]] > made[each] + unmet[each] for each in order[1:]):
            groups.append([order.pop(0)])
        groups.append([entrant for entrant in tied if entrant in order])
    else:
        groups = [list(group) for _, group in groupby(order, key=made.__getitem__)]

    if len(groups) == 1:
        return groups
    return [part for group in groups for part in separate(group, cards, count_forfeits)]
