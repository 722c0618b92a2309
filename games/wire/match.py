"""Rows to JSON for one viewer. REST, sockets and pages all send exactly this."""

from datetime import UTC, datetime
from typing import Any

from accounts.models import User
from games.models import Status, Turn
from games.queries.sitting import Sitting
from games.rules.antsy.draft import Draft
from games.rules.chance import seed_hash
from games.wire.antsy import legal_steps_json, state_json


def match_json(sitting: Sitting, viewer_id: int | None) -> dict[str, Any]:
    match, you = sitting.match, sitting.number_of(viewer_id)
    view = sitting.position.view(you) if sitting.position else None
    to_move = view is not None and you is not None and you == view.table.to_move
    return {
        "id": match.id,
        "game": match.game,
        "status": match.status,
        "rated": match.rated,
        "private": match.private,
        "version": match.version,
        "turn": match.turn,
        "you": you,
        "deadline": time_json(match.deadline),
        "turn_seconds": match.turn_seconds,
        "ruleset": match.ruleset,
        "options": match.options,
        "seed_hash": seed_hash(match.seed),
        "seed": match.seed if match.is_over else None,
        "ended_by": match.ended_by or None,
        "created_at": time_json(match.created_at),
        "creator": match.creator_id,
        "seats": match.seat_count,
        "players": _players_json(sitting),
        "invited": [user_json(user) for user in sitting.awaited],
        "state": state_json(view) if view else None,
        "legal_steps": legal_steps_json(Draft.begin(view)) if view and to_move else [],
    }


def user_json(user: User) -> dict[str, Any]:
    return {"id": user.pk, "username": user.username, "is_bot": user.is_bot}


def turn_json(turn: Turn) -> dict[str, Any]:
    return {
        "turn": turn.number,
        "seat": turn.seat.number,
        "kind": turn.kind,
        "steps": turn.steps,
        "at": time_json(turn.at),
    }


def time_json(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _players_json(sitting: Sitting) -> list[dict[str, Any]]:
    # Seats are read after their match and may be newer, so its state decides what they show.
    finished = sitting.match.status == Status.FINISHED
    players = [
        {
            "seat": sitting.number_of(seat.user_id),
            **user_json(seat.user),
            "place": seat.place if finished else None,
        }
        for seat in sitting.seats
    ]
    return sorted(players, key=lambda player: player["seat"] or 0)
