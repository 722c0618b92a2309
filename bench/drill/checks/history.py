"""Promises that nothing stored is lost, doubled or at odds with the rest."""

from collections import Counter

from django.db import transaction

from bench.drill.checks.finding import Finding
from bench.drill.ledger import AcknowledgedGrab, AnnouncedVerdict, Ledger
from games.actions.matches.rerating import recompute_ratings
from games.core.registry import GAMES, game_choices
from games.models import Match, Rating, Seat, Turn, TurnKind
from games.queries.history import position_after
from games.queries.match import LoadedMatch, as_loaded, with_people
from games.speedy_ants.queries import verdicts
from games.speedy_ants.rules.position import reveal


def turns_are_stored_once(ledger: Ledger) -> Finding:
    by_people = Turn.objects.filter(kind=TurnKind.TURN, seat__bot_level="")
    rows = by_people.values_list("match", "number", "seat__user__username", "steps")
    stored = {row[:2]: row[2:] for row in rows}
    told = {(turn.match, turn.number) for turn in ledger.turns}
    as_new = Counter((turn.match, turn.number) for turn in ledger.turns if turn.is_new)
    problems = [
        f"Turn {turn.number} of {turn.match} is not stored as it was acknowledged."
        for turn in ledger.turns
        if stored.get((turn.match, turn.number)) != (turn.username, turn.steps)
    ]
    problems += [
        f"Turn {n} of {m} is stored, but nobody was told." for m, n in stored.keys() - told
    ]
    problems += [f"Turn {n} of {m} was new twice." for (m, n), times in as_new.items() if times > 1]
    return Finding(
        "Every acknowledged turn is stored exactly once",
        {"turns": len(told), "retries of stored turns": sum(not t.is_new for t in ledger.turns)},
        problems,
        f"{len(told - as_new.keys())} lost their first answer to a fault",
    )


def grabs_and_verdicts_are_stored(ledger: Ledger) -> Finding:
    grabs, winners = set[AcknowledgedGrab](), set[AnnouncedVerdict]()
    void = set[tuple[str, int]]()
    for match in Match.objects.filter(game="speedy_ants"):
        for each in verdicts(match):
            winners.add(AnnouncedVerdict(match.id, each.round, each.winner))
            grabs.update(AcknowledgedGrab(match.id, each.round, g.seat, g.card) for g in each.grabs)
            void.update([(match.id, each.round)] if each.void else [])
    lost = [grab for grab in ledger.grabs - grabs if (grab.match, grab.round) not in void]
    missing = [*lost, *ledger.verdicts - winners]
    return Finding(
        "Every announced verdict is stored, with each acknowledged grab unless it is void",
        {"grabs": len(ledger.grabs), "verdicts": len(ledger.verdicts)},
        [f"{each} is not stored." for each in missing],
        f"{len(void)} rounds were void",
    )


def positions_equal_their_replay() -> Finding:
    dealt = list(with_people(Match.objects.filter(position__isnull=False)))
    problems = [f"{m} differs from its replay." for m in dealt if not _replays(as_loaded(m))]
    races = sum(match.is_live for match in dealt)
    examined = {"Antsy matches": len(dealt) - races, "races": races}
    return Finding("Every position equals its replay", examined, problems)


@transaction.atomic
def ratings_equal_their_recomputation() -> Finding:
    def shown() -> set[tuple[object, ...]]:
        return set(Seat.objects.values_list("match", "user", "rating_before", "rating_after"))

    before = shown()
    examined = {
        f"{label} ratings": Rating.objects.filter(game=g).count() for g, label in game_choices()
    }
    problems = [
        f"{n} ratings of {game} differ." for game in GAMES if (n := recompute_ratings(game))
    ]
    problems += [f"{seat[0]} shows a wrong change of rating." for seat in before - shown()]
    transaction.set_rollback(True)
    examined["changes of rating"] = sum(seat[3] is not None for seat in before)
    return Finding("Ratings equal their recomputation", examined, problems)


def _replays(loaded: LoadedMatch) -> bool:
    match, race = loaded.match, loaded.position
    if list(match.history.values_list("number", flat=True)) != list(range(match.turn)):
        return False
    try:
        if not match.is_live:
            return bool(position_after(loaded, match.turn) == loaded.position)
        replayed = position_after(loaded, match.turn).position
        return bool(race.position == (replayed if race.table.ant is None else reveal(replayed)))
    except Exception:  # a history that breaks the rules
        return False
