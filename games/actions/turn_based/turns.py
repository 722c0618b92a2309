"""Playing a turn. A bot's turn, a resignation and a time-out go through `apply_entry` too."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext

from games.actions.matches.change import BOT_LEASE, Change
from games.actions.matches.ending import conclude, mark_no_show
from games.actions.turn_based.clock import charge_bank, start_clock
from games.core.errors import IllegalStep, MalformedStep
from games.core.game_type import Entry, Json, TurnBasedGame
from games.errors import Invalid, MatchNotActive, NotYourTurn, Problem, StaleTurn, StepRefused
from games.models import EventType, Match, NoticeKind, Status, TurnKind
from games.queries.match import LoadedMatch, keep_position, load_visible_match, lock_free_turn_based


@transaction.atomic
def play_turn(
    match_id: str, user_id: int, turn: int, sent: Sequence[object], now: datetime
) -> tuple[LoadedMatch, bool]:
    """Returns the match, and whether the turn is new. A retry of a stored turn is not."""
    change = Change(load_visible_match(match_id, user_id, lock=True), now, user_id)
    steps = _read_steps(turn_based_game(change.match), sent)
    if _is_retry(change.match, user_id, turn, steps):
        return change.loaded, False
    seat = seat_to_move(change.loaded, user_id, turn)
    with explaining_illegal_steps():
        apply_entry(change, Entry(seat, TurnKind.TURN, steps))
    return change.save(), True


class SentTurn(NamedTuple):
    match_id: str
    user_id: int
    turn: int
    steps: Sequence[object]


@transaction.atomic
def play_turns(turns: Sequence[SentTurn], now: datetime) -> list[LoadedMatch | None]:
    """Plays many with one commit. None leaves a turn to `play_turn`: it is refused or a retry,
    its match is in use, or it ends the match."""
    free = lock_free_turn_based([sent.match_id for sent in turns])
    changes = [_play_plainly(free.pop(sent.match_id, None), sent, now) for sent in turns]
    if played := [change for change in changes if change]:
        Change.save_all(played)
    return [change.loaded if change else None for change in changes]


def _play_plainly(loaded: LoadedMatch | None, sent: SentTurn, now: datetime) -> Change | None:
    if loaded is None:
        return None
    game = turn_based_game(loaded.match)
    try:
        seat = seat_to_move(loaded, sent.user_id, sent.turn)
        entry = Entry(seat, TurnKind.TURN, _read_steps(game, sent.steps))
        position = game.play(loaded.position, entry, loaded.match.seed)
    except (Problem, IllegalStep):
        return None
    if game.to_move(position) is None:
        return None
    change = Change(loaded, now, sent.user_id)
    _add_entry(change, entry, game.effects(loaded.position, entry, position))
    move_to(change, position)
    keep_position(loaded)
    return change


def apply_entry(change: Change, entry: Entry) -> None:
    """Applies the entry to the position, and adds it to the history."""
    loaded, match, game = change.loaded, change.match, turn_based_game(change.match)
    position = game.play(loaded.position, entry, match.seed)
    _add_entry(change, entry, game.effects(loaded.position, entry, position))
    if entry.kind == TurnKind.TIMEOUT and (late := loaded.mover):
        if match.tournament_id and not game.has_begun(loaded.position):
            mark_no_show(late)
        if entry.seat in game.progress(position).left:
            change.notify([late.user], NoticeKind.RESULT)
    # A third player's resignation must not refill the mover's clock.
    move_to(change, position, clock_runs_on=entry.kind == TurnKind.RESIGN)


def _add_entry(change: Change, entry: Entry, effects: Sequence[object] | None) -> None:
    ends_turn = entry.seat == change.loaded.number_of(change.match.to_move_id)
    overrun_ms = charge_bank(change.match, change.now) if ends_turn else None
    change.add_to_history(entry, effects, overrun_ms)


def move_to(change: Change, position: object, *, clock_runs_on: bool = False) -> None:
    """Puts the next player on move, or ends the match."""
    loaded, match, game = change.loaded, change.match, turn_based_game(change.match)
    loaded.position, match.position = position, game.dump(position)
    if (number := game.to_move(position)) is None:
        conclude(change)
        return
    seat = loaded.seat_numbered(number)
    if clock_runs_on and seat is loaded.mover:
        return
    change.recounted.add(match.to_move_id)
    match.to_move_id = seat.user_id
    match.bot_due_at = change.now + BOT_LEASE if seat.bot_level else None
    start_clock(match, seat.user, change.now)
    change.notify([seat.user], NoticeKind.YOUR_TURN)
    change.emit([seat.user], EventType.YOUR_TURN)


def seat_to_move(loaded: LoadedMatch, user_id: int, turn: int) -> int:
    """The caller's seat, if it is their move at this turn."""
    match, seat = loaded.match, loaded.own_seat(user_id).number
    if match.is_over:
        raise MatchNotActive(gettext("This match is over."))
    if match.status != Status.ACTIVE or seat is None:
        raise MatchNotActive(gettext("This match has not begun."))
    if turn != match.turn:
        detail = gettext("The match is at turn %(turn)s. Look at the board again first.")
        raise StaleTurn(detail % {"turn": match.turn})
    if match.to_move_id != user_id:
        raise NotYourTurn(gettext("It is not your turn."))
    return seat


def turn_based_game(match: Match) -> TurnBasedGame[Any]:
    if isinstance(game := match.game_type, TurnBasedGame):
        return game
    detail = gettext("%(game)s has no turns. Play it over the match's socket.")
    raise Invalid(detail % {"game": game.label})


@contextmanager
def explaining_illegal_steps() -> Iterator[None]:
    try:
        yield
    except IllegalStep as error:
        raise StepRefused(error.detail, step=error.index, rule=error.rule) from None


def _read_steps(game: TurnBasedGame[Any], sent: Sequence[object]) -> list[Json]:
    steps, faults = [], {}
    for index, step in enumerate(sent):
        try:
            steps.append(game.read_step(step))
        except MalformedStep as error:
            faults[f"steps.{index}"] = [str(error)]
    if faults:
        raise Invalid.at_paths(faults)
    return steps


def _is_retry(match: Match, user_id: int, turn: int, steps: list[Json]) -> bool:
    if turn >= match.turn:
        return False
    stored = match.history.filter(number=turn, seat__user=user_id).first()
    return stored is not None and stored.steps == steps
