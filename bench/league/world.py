"""What the benchmark does straight in the database. It runs in the site's own `shell`."""

import json
from random import Random

from django.db import transaction
from django.db.models import F, QuerySet
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.actions.turn_based.turns import turn_based_game
from games.core.game_type import Deal, Entry
from games.core.game_type import Json as Position
from games.models import League, Match, Placing, Round, Seat, Signup, Status, Table
from games.scoring.league.placing import DROPPED, Move

LEAVING, ABANDONING = 0.03, 0.02  # of the players, each season
_POSITIONS, _TURNS = 6, 12


def sign_up(count: int) -> None:
    first = User.objects.count()
    users = User.objects.bulk_create(User(username=f"player{first + n}") for n in range(count))
    league = League.objects.get()
    Signup.objects.bulk_create(Signup(league=league, user=user) for user in users)


def play_season(players: int, last_running: int) -> None:
    """To its date. The first rounds are then in the middle game, and the others have ended."""
    season, rng = League.objects.get().seasons.get(ended_at=None), Random(0)
    field = list(season.placings.order_by("user").values_list("user", flat=True))
    leaving, abandoning = round(LEAVING * players), round(ABANDONING * players)
    gone = rng.sample(field, leaving + abandoning)
    matches = Match.objects.filter(tournament__division__season=season)
    played = matches.exclude(to_move__in=gone[leaving:])
    ids = list(played.values_list("id", flat=True))
    rng.shuffle(ids)
    positions = [_middle_game(matches[0], number) for number in range(_POSITIONS)]
    with transaction.atomic():
        for number, position in enumerate(positions):
            some = Match.objects.filter(pk__in=ids[number::_POSITIONS])
            some.update(position=position, version=F("version") + 1)
            _finish(some.filter(table__round__number__gt=last_running), winner=number % 2)
        Signup.objects.filter(user__in=gone[:leaving]).delete()
        sign_up(len(gone))
        Round.objects.filter(tournament__division__season=season).update(ends_at=timezone.now())


def _finish(matches: QuerySet[Match], winner: int) -> None:
    places = [2, 1] if winner else [1, 2]
    for number, place in enumerate(places):
        Seat.objects.filter(match__in=matches, number=number).update(
            place=place, played_place=place
        )
    Table.objects.filter(match__in=matches).update(places=places)
    over = {"status": Status.FINISHED, "ended_by": "resign", "ended_at": timezone.now()}
    matches.update(**over, to_move=None, deadline=None, warn_at=None)


def _middle_game(like: Match, number: int) -> Position:
    game, seed, rng = turn_based_game(like), f"{number:064x}", Random(number)
    position = game.deal(Deal(like.ruleset, 2, seed, like.options, like.rated, True, [], 0))
    for _ in range(_TURNS):
        seat = game.to_move(position) or 0
        steps = game.bot_turn(position, seat, "easy", rng)
        position = game.play(position, Entry(seat, "turn", steps), seed)
    return game.dump(position)


def print_reader() -> None:
    """A player from the middle of the ladder, who has been in every season."""
    season = League.objects.get().seasons.get(ended_at=None)
    veterans = season.placings.filter(user__placings__season__number=1)
    placing = veterans.order_by("division__number")[veterans.count() // 2]
    (client := Client()).force_login(placing.user)
    about = {"name": placing.user.username, "session": client.session.session_key}
    about |= {"division": str(placing.division.number), "event": placing.division.tournament_id}
    print(json.dumps(about))


def print_faults() -> None:
    """Each season against the one before, and its matches against its divisions."""
    faults: list[str] = []
    before: dict[int, Placing] = {}
    for season in League.objects.get().seasons.all():
        placed = {each.user_id: each for each in season.placings.select_related("division")}
        for user_id, old in before.items():
            new = placed.get(user_id)
            if (new is None) != (old.move in DROPPED):
                faults.append(f"Season {season.number}: player {user_id} was “{old.move}”.")
            elif new and old.move == Move.UP and new.division.number >= old.division.number:
                faults.append(f"Season {season.number}: player {user_id} did not go up.")
        pairs = sum(each.size * (each.size - 1) // 2 for each in season.divisions.all())
        matches = Match.objects.filter(tournament__division__season=season).count()
        if matches != pairs:
            faults.append(f"Season {season.number}: {matches} matches for {pairs} pairs.")
        before = placed
    moves = {move.value: Placing.objects.filter(move=move).count() for move in Move}
    print(json.dumps({"faults": faults, "moves": moves}))
