"""Who played what and when, on a site that is a year old at every size."""

import string
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

ANTSY, RACE = "antsy", "speedy_ants"
MATCHES_A_PLAYER = 10
MATCHES_A_TOURNAMENT = 400
ENTRANTS, ROUNDS = 16, 5
MATCHES_AN_ENTRANT, LARGE_ROUNDS = 100, 9  # of the one large event
REGULARS_MATCHES = 200  # at every size
VETERANS_SHARE = 0.02  # of all finished matches, so their own history grows with the site


class Kind(NamedTuple):
    game: str
    seats: int
    status: str


SHARES = {
    (FINISHED := Kind(ANTSY, 2, "finished")): 42,
    Kind(ANTSY, 3, "finished"): 8,
    Kind(RACE, 2, "finished"): 20,
    Kind(RACE, 4, "finished"): 12,
    Kind(ANTSY, 2, "aborted"): 7,
    (ACTIVE := Kind(ANTSY, 2, "active")): 7,
    Kind(ANTSY, 3, "active"): 1.9,
    Kind(RACE, 4, "active"): 0.1,
    Kind(ANTSY, 2, "open"): 2,
}


class Planned(NamedTuple):
    id: str
    kind: Kind
    players: list[int]
    created_at: datetime
    private: bool
    rated: bool
    invitee: int | None = None
    tournament: str | None = None


class Cast(NamedTuple):
    """User ids."""

    regular: int
    veteran: int
    crowd: Sequence[int]


def casual_matches(count: int, cast: Cast, now: datetime) -> Iterator[Planned]:
    """The regular's come first, and from dice of their own, so they are alike at every size."""
    own = Random("regular")
    for number in range(REGULARS_MATCHES):
        yield _planned(own, _kind(own), [cast.regular], cast.crowd[:100], now)
        if number < 20:  # the veteran has a daily round too
            yield _planned(own, ACTIVE, [cast.veteran], cast.crowd[:100], now)
    for _ in range(2):
        table = _planned(own, Kind(ANTSY, 2, "open"), [], cast.crowd[:100], now)
        yield table._replace(invitee=cast.regular)
    rng = Random("crowd")
    for _ in range(count - REGULARS_MATCHES - 22):
        kind = _kind(rng)
        with_veteran = kind.status == "finished" and rng.random() < VETERANS_SHARE
        yield _planned(rng, kind, [cast.veteran] if with_veteran else [], cast.crowd, now)


def tournaments(matches: int, cast: Cast, now: datetime) -> list[list[list[Planned]]]:
    """Each as its rounds. The first is the large one, and the regular is not in it."""
    large = _tournament_rounds(0, matches // MATCHES_AN_ENTRANT, LARGE_ROUNDS, cast, now)
    numbers = range(1, matches // MATCHES_A_TOURNAMENT + 1)
    return [large, *(_tournament_rounds(n, ENTRANTS, ROUNDS, cast, now) for n in numbers)]


def _tournament_rounds(
    number: int, entrants: int, rounds: int, cast: Cast, now: datetime
) -> list[list[Planned]]:
    """One tournament in ten is in its last round, and the rest are over."""
    rng, is_running = Random(number), number % 10 == 1 or number == 0
    name, field = _new_id(rng), rng.sample(cast.crowd, entrants // 2 * 2)
    began = now - timedelta(days=20 if is_running else rng.uniform(30, 365))

    def tables(index: int) -> list[Planned]:
        kind = ACTIVE if is_running and index == rounds - 1 else FINISHED
        rng.shuffle(field)
        at = began + timedelta(days=20 * index / rounds)
        return [
            Planned(_new_id(rng), kind, field[seat : seat + 2], at, False, True, tournament=name)
            for seat in range(0, len(field), 2)
        ]

    return [tables(index) for index in range(rounds)]


def _kind(rng: Random) -> Kind:
    return rng.choices(list(SHARES), list(SHARES.values()))[0]


def _planned(
    rng: Random, kind: Kind, given: list[int], crowd: Sequence[int], now: datetime
) -> Planned:
    players = [*given, *rng.sample(crowd, kind.seats - len(given))]
    if kind.status not in ("open", "aborted"):  # at which only the first is seated
        rng.shuffle(players)
    days = {"open": 6, "active": 30 if kind.game == ANTSY else 0.002}.get(kind.status, 365)
    created_at = now - timedelta(days=rng.uniform(0, days))
    is_private, is_rated, is_invited = rng.random() < 0.15, rng.random() < 0.6, rng.random() < 0.3
    invitee = players[1] if is_invited else None
    return Planned(_new_id(rng), kind, players, created_at, is_private, is_rated, invitee)


def _new_id(rng: Random) -> str:
    return "".join(rng.choices(string.ascii_letters + string.digits, k=12))
