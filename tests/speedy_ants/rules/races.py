"""Small races to try a rule on."""

from games.speedy_ants.rules.cards import CARDS
from games.speedy_ants.rules.position import Position
from games.speedy_ants.rules.race import Phase, Race
from games.speedy_ants.rules.referee import Referee
from games.speedy_ants.rules.table import Count, Tabletop
from games.speedy_ants.rules.timing import Attempt


def table_with(*won, ant=None, count="table", left=()):
    return Tabletop(Count(count), tuple(CARDS), tuple(map(tuple, won)), 1, ant, left)


def racing(*won, ant=16, stack=(1, 2), count="table", bots=(), allowances=None):
    """A referee at time 0, which is when the ant was revealed."""
    position = Position(table_with(*(won or ([], [])), ant=ant, count=count), tuple(stack))
    race = Race(position, 2000, list(bots), since=0, phase=Phase.RACE)
    return Referee(race, "seed", 0, allowances or {}, {})


def at(referee, now):
    referee.now = now
    referee.advance()
    return referee.race


def grab(referee, seat, card, reaction, round_trip=0):
    """An honest grab, as it arrives."""
    arrival = referee.race.since + reaction + round_trip
    attempt = Attempt(
        referee.race.table.round, card, arrival, reaction + round_trip, round_trip, reaction
    )
    referee.now = arrival
    referee.grab(seat, attempt)
    return at(referee, arrival)


def win_round(referee, seat):
    grab(referee, seat, referee.race.table.target(seat), 1000)
    return at(referee, referee.due_at()) if referee.race.phase == Phase.RACE else referee.race
