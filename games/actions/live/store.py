"""Dealing a race, and storing what its referee has done."""

from datetime import datetime

from accounts.compiled.writes import insert, write_together
from games.actions.live.results import flag_unfair_play, score_practice
from games.actions.store import (
    BOT_LEASE,
    award_places,
    end,
    finish,
    mark_no_show,
    save,
    save_quietly,
)
from games.models import Status, Turn, TurnKind
from games.queries.sitting import Sitting
from games.rules.speedy_ants.instants import from_ms, to_ms
from games.rules.speedy_ants.position import Departure, Entry, deal
from games.rules.speedy_ants.race import Race
from games.rules.speedy_ants.referee import Referee
from games.rules.speedy_ants.storage import race_to_json, verdict_to_json
from games.rules.speedy_ants.table import Count, Ending

_SEEN_BY_ALL = ("phase", "since", "ready", "left")


def deal_race(sitting: Sitting, now: datetime) -> None:
    match = sitting.match
    position = deal(match.seat_count, Count(match.options["count"]), match.seed)
    bots = [n for n in range(match.seat_count) if sitting.seat_numbered(n).bot_level]
    race = Race(position, match.options["pause_ms"], bots, since=to_ms(now), ready=list(bots))
    race.in_tournament = match.tournament_id is not None
    sitting.race, match.position = race, race_to_json(race)
    match.deadline = match.due_at = from_ms(race.deadline)


def store_race(
    sitting: Sitting, referee: Referee, now: datetime, *, grabber_id: int | None = None
) -> None:
    """Writes nothing if nothing has changed."""
    match, race = sitting.match, referee.race
    before, after, due_at = match.position, race_to_json(race), from_ms(referee.due_at())
    assert before is not None
    if (after, due_at) == (before, match.due_at):
        return
    match.position, match.due_at, match.deadline = after, due_at, from_ms(race.deadline)
    match.bot_due_at = (match.bot_due_at or now + BOT_LEASE) if race.undecided_bots else None
    for entry in referee.entries:
        _add_to_history(sitting, entry, now)
    if race.table.ending:
        _conclude(sitting, race, now)

    if any(before[name] != after[name] for name in _SEEN_BY_ALL):
        save(sitting)
    elif grabber_id:
        save(sitting, seen_by=[grabber_id])
    else:
        save_quietly(sitting)


def _add_to_history(sitting: Sitting, entry: Entry, now: datetime) -> None:
    turn = Turn(match=sitting.match, number=sitting.match.turn, at=now)
    if isinstance(entry, Departure):
        turn.kind, turn.seat = entry.cause, sitting.seat_numbered(entry.seat)
        race = sitting.race
        if race and entry.cause == Ending.TIMEOUT and entry.seat not in race.ready:
            mark_no_show(turn.seat)
    else:
        turn.kind, turn.verdict = TurnKind.ROUND, verdict_to_json(entry)
        turn.seat = None if entry.winner is None else sitting.seat_numbered(entry.winner)
    write_together([insert(turn)])  # now, since the result is worked out from the stored rounds
    sitting.match.turn += 1


def _conclude(sitting: Sitting, race: Race, now: datetime) -> None:
    table = race.table
    if table.aborted:
        end(sitting, Status.ABORTED, str(table.ending), now)
        return
    award_places(sitting, table.places())
    if table.is_solo:
        score_practice(sitting, now)
    else:
        flag_unfair_play(sitting, now)  # first, since it may make the match unrated
    finish(sitting, str(table.ending), now)
