"""Moving a tournament on: starting it, taking in results, and pairing the next round."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Coalesce

from games.actions.batches import try_each
from games.actions.tournaments.store import close, entered, log, save
from games.actions.tournaments.tables import abort_a_batch, call_time, open_rounds, places_of
from games.core.registry import game_names
from games.models import Entrant, EntryState, LogKind, Round, Stage, Table, Tournament
from games.queries.match import as_loaded, with_people
from games.queries.tournaments import LoadedTournament, load_tournament, tables_without_result
from games.scoring.duration import BREAK_SECONDS
from games.scoring.played import RoundResult
from games.scoring.results import ResultKind, cards_of

_BATCH = 100
_MISSED_BEFORE_WITHDRAWAL = 2
_LONGEST_POSTPONEMENT = timedelta(minutes=10)


def sweep_tournaments(now: datetime) -> None:
    tables = tables_without_result()
    late = tables.filter(round__ends_at__lte=Coalesce("round__tournament__paused_at", Value(now)))
    running = late.filter(match__ended_at=None).values_list("match", flat=True)
    try_each(running[:_BATCH], lambda match_id: call_time(match_id, now))
    has_result = Q(pk__in=tables.exclude(match__ended_at=None).values("round__tournament"))
    due = Tournament.objects.filter(has_result | Q(due_at__lte=now, paused_at=None))
    try_each(due.values_list("id", flat=True)[:_BATCH], lambda each: advance(each, now))


@transaction.atomic
def advance(tournament_id: str, now: datetime) -> None:
    """Does whatever is due. It is safe to call from any process, at any time."""
    tournament = load_tournament(tournament_id, lock=True)
    has_news = tournament.status == Stage.ACTIVE and _store_results(tournament)
    if has_news and not tables_without_result().filter(round__tournament=tournament).exists():
        loaded = LoadedTournament(tournament)
        rests = tournament.is_live and len(loaded.rounds) < loaded.planned_rounds
        tournament.due_at = now + timedelta(seconds=BREAK_SECONDS if rests else 0)
        if rests and _nobody_came(loaded.past[-1]) and not tournament.paused_at:
            # Probably the venue's network is down, or everyone is taking a break.
            tournament.paused_at = now
            told = {tournament.director, *entered(tournament)}
            log(tournament, LogKind.NOBODY_CAME, now, tell=told)
    if tournament.due_at and tournament.due_at <= now and not tournament.paused_at:
        if tournament.status == Stage.CANCELLED:
            abort_a_batch(tournament, now)
        elif tournament.status == Stage.ACTIVE:
            _withdraw_absentees(tournament, now)
            _pair(tournament, now)
        elif len(starters(tournament)) < 2:
            close(tournament, LogKind.TOO_FEW, now)
        else:
            begin(tournament, now)
    elif not has_news:
        return
    save(tournament)


def starters(tournament: Tournament) -> list[Entrant]:
    """Best rating first."""
    loaded = LoadedTournament(tournament)
    entrants = (loaded.entrants[user_id] for user_id in loaded.field.entrants)
    return [entrant for entrant in entrants if entrant.checked_in or not tournament.check_in]


def begin(tournament: Tournament, now: datetime) -> None:
    seeded = starters(tournament)
    for seed, entrant in enumerate(seeded, 1):
        entrant.seed = seed
    Entrant.objects.bulk_update(seeded, ["seed"], 500)
    for absent in tournament.entrants.filter(state=EntryState.ENTERED, seed=None):
        why = LogKind.NOT_CHECKED_IN if absent.user.is_active else LogKind.WITHDREW
        _withdraw(tournament, absent, why, now)
    tournament.status, tournament.started_at, tournament.paused_at = Stage.ACTIVE, now, None
    _pair(tournament, now)


def give_back_to_tournaments(silence: timedelta, now: datetime) -> None:
    """After an outage, extends round limits and delays live tournaments for people to return."""
    delayed = now + min(silence, _LONGEST_POSTPONEMENT)
    waiting = Tournament.objects.filter(due_at__lt=delayed, game__in=game_names(is_live=True))
    waiting.filter(status=Stage.OPEN).update(starts_at=delayed)
    waiting.update(due_at=delayed, version=F("version") + 1)
    running = tables_without_result().filter(round__tournament__paused_at=None).values("round")
    Round.objects.filter(pk__in=running).update(ends_at=F("ends_at") + silence)


def _store_results(tournament: Tournament) -> bool:
    ended = tournament.matches.filter(table__places__isnull=True, ended_at__isnull=False)
    matches = list(with_people(ended).select_related("table"))
    for match in matches:
        match.table.places = places_of(as_loaded(match))
    Table.objects.bulk_update([match.table for match in matches], ["places"], 500)
    return bool(matches)


def _nobody_came(round_: RoundResult) -> bool:
    return not any(table.present for table in round_.tables)


def _withdraw_absentees(tournament: Tournament, now: datetime) -> None:
    loaded = LoadedTournament(tournament)
    if len(loaded.rounds) >= loaded.planned_rounds:
        return
    cards = cards_of(loaded.field, [each for each in loaded.past if not _nobody_came(each)])
    for user_id in loaded.field.active:
        latest = [result.kind for result in cards[user_id][-_MISSED_BEFORE_WITHDRAWAL:]]
        if latest.count(ResultKind.FORFEIT) == _MISSED_BEFORE_WITHDRAWAL:
            _withdraw(tournament, loaded.entrants[user_id], LogKind.STAYED_AWAY, now)


def _withdraw(tournament: Tournament, entrant: Entrant, why: LogKind, now: datetime) -> None:
    entrant.state = EntryState.WITHDRAWN
    entrant.save(update_fields=["state"])
    log(tournament, why, now, subject=entrant.user, tell=[entrant.user])


def _pair(tournament: Tournament, now: datetime) -> None:
    """Pairs rounds until one has a table to play, or else finishes the tournament."""
    loaded, tournament.due_at = LoadedTournament(tournament), None
    rounds = list(loaded.past)
    while pairing := tournament.system.next_round(loaded.field, rounds):
        rounds.append(pairing)
        if pairing.tables and not tournament.all_at_once:
            break
    pairings = rounds[len(loaded.past) :]
    open_rounds(loaded, pairings, now)
    if any(pairing.tables for pairing in pairings):
        ids = {player for each in pairings for table in each.tables for player in table.players}
        paired = [loaded.entrants[player].user for player in ids.union(pairings[-1].byes)]
        facts: dict[str, Any] = {"round": len(rounds), "all": tournament.all_at_once}
        log(tournament, LogKind.ROUND, now, tell=paired, **facts)
    else:
        close(tournament, LogKind.FINISHED, now)
