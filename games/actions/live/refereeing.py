"""Dealing a race, and storing what its referee has done."""

from datetime import datetime

from games.actions.matches.change import (
    BOT_LEASE,
    award_places,
    end,
    finish,
    mark_no_show,
    save,
    save_quietly,
)
from games.core.instants import from_ms, to_ms
from games.models import Status, Turn, TurnKind
from games.models.sql.writes import insert, write_together
from games.queries.match import LoadedMatch
from games.speedy_ants.actions import flag_unfair_play, score_practice
from games.speedy_ants.rules.position import Departure, Entry, deal
from games.speedy_ants.rules.race import Race
from games.speedy_ants.rules.referee import Referee
from games.speedy_ants.rules.storage import race_to_json, verdict_to_json
from games.speedy_ants.rules.table import Count, Ending

_SEEN_BY_ALL = ("phase", "since", "ready", "left")


def deal_race(loaded: LoadedMatch, now: datetime) -> None:
    match = loaded.match
    position = deal(match.seat_count, Count(match.options["count"]), match.seed)
    bots = [n for n in range(match.seat_count) if loaded.seat_numbered(n).bot_level]
    race = Race(position, match.options["pause_ms"], bots, since=to_ms(now), ready=list(bots))
    race.in_tournament = match.tournament_id is not None
    loaded.race, match.position = race, race_to_json(race)
    match.deadline = match.due_at = from_ms(race.deadline)


def store_race(
    loaded: LoadedMatch, referee: Referee, now: datetime, *, grabber_id: int | None = None
) -> None:
    """Writes nothing if nothing has changed."""
    match, race = loaded.match, referee.race
    before, after, due_at = match.position, race_to_json(race), from_ms(referee.due_at())
    assert before is not None
    if (after, due_at) == (before, match.due_at):
        return
    match.position, match.due_at, match.deadline = after, due_at, from_ms(race.deadline)
    match.bot_due_at = (match.bot_due_at or now + BOT_LEASE) if race.undecided_bots else None
    for entry in referee.entries:
        _add_to_history(loaded, entry, now)
    if race.table.ending:
        _conclude(loaded, race, now)

    if any(before[name] != after[name] for name in _SEEN_BY_ALL):
        save(loaded)
    elif grabber_id:
        save(loaded, seen_by=[grabber_id])
    else:
        save_quietly(loaded)


def _add_to_history(loaded: LoadedMatch, entry: Entry, now: datetime) -> None:
    turn = Turn(match=loaded.match, number=loaded.match.turn, at=now)
    if isinstance(entry, Departure):
        turn.kind, turn.seat = entry.cause, loaded.seat_numbered(entry.seat)
        race = loaded.race
        if race and entry.cause == Ending.TIMEOUT and entry.seat not in race.ready:
            mark_no_show(turn.seat)
    else:
        turn.kind, turn.verdict = TurnKind.ROUND, verdict_to_json(entry)
        turn.seat = None if entry.winner is None else loaded.seat_numbered(entry.winner)
    write_together([insert(turn)])  # now, since the result is worked out from the stored rounds
    loaded.match.turn += 1


def _conclude(loaded: LoadedMatch, race: Race, now: datetime) -> None:
    table = race.table
    if table.aborted:
        end(loaded, Status.ABORTED, str(table.ending), now)
        return
    award_places(loaded, table.places())
    if table.is_solo:
        score_practice(loaded, now)
    else:
        flag_unfair_play(loaded, now)  # first, since it may make the match unrated
    finish(loaded, str(table.ending), now)
