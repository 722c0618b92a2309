"""Rows to JSON for one viewer. REST, sockets and pages all send exactly this."""

from datetime import UTC, datetime
from typing import Any

from accounts.models import User
from games.core.chance import seed_hash
from games.core.game_type import TurnBasedGame
from games.models import Match, Status, Turn, Vacation
from games.queries.history import as_entry, position_after
from games.queries.match import LoadedMatch


def match_json(loaded: LoadedMatch, viewer_id: int | None) -> dict[str, Any]:
    """What anyone may see, which is built once for each version, and what only this viewer may."""
    match, game, you = loaded.match, loaded.match.game_type, loaded.number_of(viewer_id)
    if match.version not in loaded.public_json:
        loaded.public_json[match.version] = _public_json(loaded)
    seen = {**loaded.public_json[match.version], "you": you}
    if you is not None:
        seen["state"] = {**seen["state"], **game.private_view(loaded.position, you)}
        if match.to_move_id == viewer_id and isinstance(game, TurnBasedGame):
            seen["legal_steps"] = game.legal_steps(loaded.position, you)
    return seen


def _public_json(loaded: LoadedMatch) -> dict[str, Any]:
    match, state = loaded.match, None
    if match.position is not None:
        state = match.game_type.public_view(loaded.position, is_over=match.is_over)
    return {
        "id": match.id,
        "game": match.game,
        "status": match.status,
        "rated": match.rated,
        "unrated_reason": match.why_unrated,
        "private": match.private,
        "quick": bool(match.queue),
        "version": match.version,
        "turn": match.turn,
        "you": None,
        "deadline": time_json(match.deadline),
        "clock_paused": match.paused_until is not None,
        "expires_at": time_json(match.expires_at),
        "min_rating": match.min_rating,
        "max_rating": match.max_rating,
        "turn_seconds": match.turn_seconds,
        "ruleset": match.ruleset,
        "options": match.options,
        "seed_hash": seed_hash(match.seed),
        "seed": match.seed if match.is_over else None,
        "ended_by": match.ended_by or None,
        "corrected": match.corrected,
        "created_at": time_json(match.created_at),
        "creator": match.creator_id,
        "seats": match.seat_count,
        "players": _players_json(loaded),
        "invited": [user_json(user) for user in loaded.awaited],
        "tournament": match.tournament_id,
        "rematch": match.rematch_id,
        "state": state,
        "legal_steps": [],
    }


def past_state_json(loaded: LoadedMatch, entries: int, viewer_id: int | None) -> dict[str, Any]:
    you = loaded.number_of(viewer_id)
    game, position = loaded.match.game_type, position_after(loaded, entries)
    own = {} if you is None else game.private_view(position, you)
    return {**game.public_view(position, is_over=False), **own}


def user_json(user: User) -> dict[str, Any]:
    name = user.display_name
    return account_json(user) | ({} if name == user.username else {"display_name": name})


def account_json(user: User) -> dict[str, Any]:
    return {
        "id": user.pk,
        "username": user.username,
        "is_bot": user.is_bot,
        "is_guest": user.is_guest,
    }


def turn_json(match: Match, turn: Turn) -> dict[str, Any]:
    return {
        "turn": turn.number,
        "seat": turn.seat.number if turn.seat else None,
        "kind": turn.kind,
        "steps": turn.steps,
        "at": time_json(turn.at),
        **match.game_type.entry_details(as_entry(turn)),
    }


def time_json(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _players_json(loaded: LoadedMatch) -> list[dict[str, Any]]:
    # Seats are read after their match and may be newer, so its state decides what they show.
    finished = loaded.match.status == Status.FINISHED
    can_pause = loaded.match.honours_vacation and not loaded.match.is_over
    players = [
        {
            "seat": loaded.number_of(seat.user_id),
            **user_json(seat.user),
            "place": seat.place if loaded.match.is_over else None,
            "no_show": seat.no_show,
            "unrated_reason": (seat.unrated_reason or None) if finished else None,
            "rating_before": seat.rating_before if finished else None,
            "rating_after": seat.rating_after if finished else None,
            "vacation_until": time_json(Vacation.end_of(seat.user) if can_pause else None),
        }
        for seat in loaded.seats
    ]
    return sorted(players, key=lambda player: player["seat"] or 0)
