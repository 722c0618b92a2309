"""Short ways to write down rounds, and to play them."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from games.scoring.played import Field, RoundResult, SeatResult, TableResult

NO_SHOW = "no-show"


def field_of(count, withdrawn=(), disqualified=()):
    return Field(tuple(range(1, count + 1)), frozenset(withdrawn), frozenset(disqualified))


def table(places):
    """From each player's place, in seat order."""
    return TableResult(
        tuple(
            SeatResult(player, forfeited=True) if place == NO_SHOW else SeatResult(player, place)
            for player, place in places.items()
        )
    )


def won(*players):
    """A table that finished in this order."""
    return table({player: place for place, player in enumerate(players, 1)})


def drawn(*players):
    return table(dict.fromkeys(players, 1))


def round_of(*tables, byes=(), late=()):
    return RoundResult(tables, tuple(byes), tuple(late))


def played(round_, place_of=lambda player: player):
    """By default the better seed wins."""
    tables = (table({player: place_of(player) for player in t.players}) for t in round_.tables)
    return replace(round_, tables=tuple(tables))


def play_out(format_, field, place_of=lambda player: player):
    rounds = []
    while round_ := format_.next_round(field, rounds):
        rounds.append(played(round_, place_of))
    return rounds


def groups(round_):
    return sorted(sorted(each.players) for each in round_.tables)


def repeats(rounds):
    met = Counter(
        pair for round_ in rounds for each in groups(round_) for pair in combinations(each, 2)
    )
    return met.total() - len(met)


def places(standings):
    return {standing.entrant: standing.place for standing in standings}
