"""Pairing the next round. It is worked out under no lock, and stored if nothing has changed."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from django.db import transaction

from games.actions.tournaments.rounds import open_rounds
from games.actions.tournaments.standings import store_standings
from games.actions.tournaments.store import close, save, withdraw_all
from games.models import LogKind, Stage, Tournament
from games.queries.tournaments import LoadedTournament, load_tournament
from games.scoring.played import RoundResult
from games.scoring.results import ResultKind, cards_of
from games.scoring.scoresheet import Scoresheet

_MISSED_BEFORE_WITHDRAWAL = 2
_TRIES = 3


class Draw(NamedTuple):
    version: int
    rounds_before: int
    absentees: list[int]
    pairings: list[RoundResult]
    final_standings: Scoresheet | None  # if nothing is left to play


def pair_if_due(tournament_id: str, now: datetime) -> None:
    """The last try stands whoever has come or gone, or one entrant could put it off for ever."""
    for tries_left in reversed(range(_TRIES)):
        tournament = load_tournament(tournament_id)
        if not _is_due(tournament, now):
            return
        draw = _draw(LoadedTournament(tournament))
        with transaction.atomic():
            tournament = load_tournament(tournament_id, lock=True)
            if not _is_due(tournament, now) or tournament.rounds.count() != draw.rounds_before:
                return
            if tournament.version == draw.version or not tries_left:
                _store(tournament, draw, now)
                return


def _is_due(tournament: Tournament, now: datetime) -> bool:
    is_time = tournament.started_at is not None and tournament.is_due(now)
    return is_time and not tournament.chores.exists()


def _draw(loaded: LoadedTournament) -> Draw:
    """Pairs rounds until one has a table to play."""
    tournament, system, rounds = loaded.tournament, loaded.tournament.system, list(loaded.past)
    if not all(each.finished for each in rounds):  # another process has just paired it
        return Draw(tournament.version, -1, [], [], None)
    absentees = _absentees(loaded)
    field = replace(loaded.field, withdrawn=loaded.field.withdrawn.union(absentees))
    while pairing := system.next_round(field, rounds):
        rounds.append(pairing)
        if pairing.tables and not tournament.all_at_once:
            break
    pairings = rounds[len(loaded.past) :]
    final = None if any(p.tables for p in pairings) else Scoresheet.of(system, field, rounds)
    return Draw(tournament.version, len(loaded.past), absentees, pairings, final)


def _absentees(loaded: LoadedTournament) -> list[int]:
    if len(loaded.past) >= loaded.planned_rounds or _is_paired_again(loaded.tournament):
        return []
    attended = [each for each in loaded.past if any(table.present for table in each.tables)]
    cards = cards_of(loaded.field, attended[-_MISSED_BEFORE_WITHDRAWAL:])
    missed = [ResultKind.FORFEIT] * _MISSED_BEFORE_WITHDRAWAL
    return [each for each in loaded.field.active if [r.kind for r in cards[each]] == missed]


def _is_paired_again(tournament: Tournament) -> bool:
    """Its first pairing withdrew the absentees, so any who are in again have come since."""
    if not tournament.in_person:
        return False
    latest = tournament.log.filter(kind__in=[LogKind.ROUND, LogKind.UNPAIRED]).order_by("pk").last()
    return latest is not None and latest.kind == LogKind.UNPAIRED


def _store(tournament: Tournament, draw: Draw, now: datetime) -> None:
    tournament.status, tournament.due_at = Stage.ACTIVE, None
    withdraw_all(tournament, draw.absentees, LogKind.STAYED_AWAY, now)
    open_rounds(tournament, draw.pairings, draw.rounds_before + 1, now)
    if draw.final_standings:
        store_standings(tournament, draw.final_standings, tournament.version, now)
        close(tournament, LogKind.FINISHED, now)
    save(tournament)
