"""Starting a round's matches. Readers see the round once the last of them has started."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from accounts.models import User
from games.actions.matches.change import Change
from games.actions.matches.create import NewMatch, new_table
from games.actions.matches.starting import start_match
from games.actions.tournaments.chores import in_batches
from games.actions.tournaments.store import log, save
from games.actions.tournaments.tables import resign_from
from games.actions.turn_based.clock import lock_vacations
from games.models import EntryState, LogKind, Round, Seat, Table, Tournament, Unrated
from games.queries.free_text import is_held
from games.queries.match import LoadedMatch
from games.scoring.played import RoundResult

_START, _OPEN = "start tables", "open rounds"


def open_rounds(
    tournament: Tournament, pairings: Sequence[RoundResult], first: int, now: datetime
) -> None:
    has_tables = any(pairing.tables for pairing in pairings)
    started_at = None if has_tables else now
    rounds = Round.objects.bulk_create(
        Round(tournament=tournament, number=number, byes=pairing.byes, started_at=started_at)
        for number, pairing in enumerate(pairings, first)
    )
    if has_tables:
        tables = [
            (round_.pk, number, table.players)
            for round_, pairing in zip(rounds, pairings, strict=True)
            for number, table in enumerate(pairing.tables, 1)
        ]
        paired = {player for *_, players in tables for player in players}.union(pairings[-1].byes)
        if tournament.in_person:
            Table.objects.bulk_create(
                Table(round_id=pk, number=number, players=players) for pk, number, players in tables
            )
        else:
            _start_tables(tournament, tables, now)
        _open(tournament, [rounds[-1].number], now, paired=sorted(paired))


def start_no_more(tournament: Tournament) -> None:
    tournament.chores.filter(kind__in=[_START, _OPEN]).delete()


@in_batches(_START, 10)
def _start_tables(
    tournament: Tournament, tables: Sequence[tuple[int, int, Sequence[int]]], now: datetime
) -> None:
    seated = tournament.entrants.filter(user__in={p for *_, players in tables for p in players})
    entrants = {each.key: each for each in seated.select_related("user")}
    users = {key: each.user for key, each in entrants.items() if each.user}
    if not tournament.is_live:
        lock_vacations(list(users.values()))
    changes, rows = [], []
    private = tournament.private or is_held(tournament)  # a listed match would show its name
    for round_id, number, players in tables:
        changes.append(_started(tournament, [users[each] for each in players], private, now))
        rows.append(
            Table(round_id=round_id, number=number, match=changes[-1].match, players=players)
        )
    Change.save_new(changes)
    Table.objects.bulk_create(rows)
    for user_id, entrant in entrants.items():
        if entrant.state != EntryState.ENTERED:  # they have left since they were paired
            own = [row.match_id for row in rows if row.match_id and user_id in row.players]
            is_barred = entrant.state == EntryState.DISQUALIFIED
            resign_from(tournament, own, now, user_id=user_id, is_ordered=is_barred)


@in_batches(_OPEN, 1)
def _open(
    tournament: Tournament, last: Sequence[int], now: datetime, paired: Sequence[int]
) -> None:
    limit = tournament.round_seconds
    ends_at = (tournament.paused_at or now) + timedelta(seconds=limit) if limit else None
    tournament.rounds.filter(started_at=None).update(started_at=now, ends_at=ends_at)
    facts: dict[str, Any] = {"round": last[0], "all": tournament.all_at_once}
    log(tournament, LogKind.ROUND, now, tell=paired, **facts)
    save(tournament)


def _started(tournament: Tournament, players: list[User], private: bool, now: datetime) -> Change:
    """Starts a match without saving it. Players sit in the order given."""
    terms = NewMatch(
        tournament.game,
        rated=tournament.rated,
        private=private,
        turn_seconds=tournament.turn_seconds,
        bank_seconds=tournament.bank_seconds,
        options=tournament.game_type.completed(tournament.options),
    )
    match = new_table(terms, len(players), now)
    match.tournament, match.club_id = tournament, tournament.club_id
    is_mixed = len({player.is_bot for player in players}) > 1
    if is_mixed or len({player.person_id for player in players}) < len(players):
        match.unrate(Unrated.BOTS)
    absent_since = now if match.is_live else None
    seats = [
        Seat(match=match, user=player, number=number, taken_at=now, absent_since=absent_since)
        for number, player in enumerate(players)
    ]
    change = Change(LoadedMatch(match, seats, []), now)
    start_match(change)
    return change
