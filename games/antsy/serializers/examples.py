"""Examples, by component. Tests check each against its schema, and send the requests."""

from typing import Any

_AT = "2027-01-03T10:00:00.000Z"
_AL = {"id": 1, "username": "al", "is_bot": False, "is_guest": False}
_BO = {**_AL, "id": 2, "username": "bo"}
_UNPLACED = {
    **dict.fromkeys(("place", "rating_before", "rating_after", "unrated_reason", "vacation_until")),
    "no_show": False,
    "bank_left": 0,
}
_MOVE = {"do": "move_bug", "to": "dig"}
_LAY = {"do": "lay", "tile": "curve", "x": 0, "y": -2, "openings": "ES"}
_STATE = {
    "to_move": 0,
    "round": 1,
    "finished": [],
    "left": [],
    "rondel": {"black": "forage", "white": "repair", "forbidden": "decree"},
    "hills": [
        {"name": "north", "x": 0, "y": -1, "opens": "N", "seat": 0},
        {"name": "east", "x": 1, "y": 0, "opens": "E", "seat": None},
        {"name": "south", "x": 0, "y": 1, "opens": "S", "seat": 1},
        {"name": "west", "x": -1, "y": 0, "opens": "W", "seat": None},
    ],
    "board": [],
    "claims": [
        {"x": 0, "y": -2, "seat": 0, "sides": "S"},
        {"x": 0, "y": 2, "seat": 1, "sides": "N"},
    ],
    "colonies": [{"seat": seat, "chambers": [], "open_ends": 1, "covered": 0} for seat in (0, 1)],
    "invasions": [],
    "hand": ["curve", "egg_chamber", "poison"],
    "hand_sizes": [3, 3],
    "deck_size": 108,
    "discards": [],
}
_MATCH = {
    "id": "Xk3v9QpLm2aB",
    "game": "antsy",
    "status": "active",
    **dict.fromkeys(("rated", "private", "quick", "clock_paused", "corrected"), False),
    "version": 4,
    "turn": 2,
    "you": 0,
    "deadline": "2027-01-06T10:00:00.000Z",
    "turn_seconds": 259200,
    "bank_seconds": 0,
    "needs_good_record": False,
    "ruleset": "antsy-2",
    "options": {"first_player": "random", "ruleset": "antsy-2"},
    "seed_hash": "9f2c" * 16,
    **dict.fromkeys(("seed", "ended_by", "expires_at", "min_rating", "max_rating")),
    **dict.fromkeys(("tournament", "club", "rematch", "unrated_reason")),
    "created_at": _AT,
    "creator": 1,
    "seats": 2,
    "players": [{"seat": 0, **_AL, **_UNPLACED}, {"seat": 1, **_BO, **_UNPLACED}],
    "invited": [],
    "state": _STATE,
    "legal_steps": [_MOVE, {"do": "move_bug", "to": "sabotage"}],
}
_TOURNAMENT: dict[str, Any] = {
    "id": "Tq7w2ZrNc5dE",
    "name": "Spring Cup",
    "description": "",
    "director": _AL,
    "game": "antsy",
    "options": {"ruleset": "antsy-2"},
    "format": "swiss",
    "table_size": 2,
    **dict.fromkeys(("double", "all_at_once", "rated", "private", "check_in"), False),
    **dict.fromkeys(("allow_bots", "needs_code", "paused", "members_only", "in_person"), False),
    **dict.fromkeys(("round_seconds", "starts_at", "min_rating", "max_rating", "entry_code")),
    **dict.fromkeys(("you", "next_round_at", "bracket", "club", "league")),
    "turn_seconds": 259200,
    "bank_seconds": 0,
    "needs_good_record": False,
    "late_joining": True,
    "max_entrants": 64,
    "entered": 0,
    "status": "open",
    "version": 1,
    "created_at": _AT,
    "series": None,
    "planned_rounds": 5,
    "rounds": [],
    "standings": [],
}


def _problem(status: int, title: str, code: str, detail: str, **extra: Any) -> dict[str, Any]:
    usual = {"type": "about:blank", "title": title, "status": status, "code": code}
    return {**usual, "detail": detail, **extra}


_SEATS = "Antsy is for 2, 3 or 4 players."
EXAMPLES: dict[str, list[Any]] = {
    "User": [_AL],
    "CreateMatch": [
        {"game": "antsy", "bots": ["easy"]},
        {"game": "antsy", "invite": ["bo"], "rated": True, "turn_seconds": 86400},
    ],
    "Join": [{"burned_ants": False}],
    "Match": [_MATCH],
    "MatchList": [{"results": [_MATCH], "next": None}],
    "PreviewTurn": [{"turn": 2, "steps": [_MOVE]}],
    "Preview": [
        {
            "state": {
                **_STATE,
                "rondel": {"black": "dig", "white": "repair", "forbidden": "decree"},
            },
            "legal_steps": [_LAY],
            "actions_left": [{"do": ["lay"], "times": 3}],
            "warnings": [
                {
                    "code": "idle_turn",
                    "detail": "You have moved a bug but used none of its actions.",
                }
            ],
        }
    ],
    "PlayTurn": [{"turn": 2, "steps": [_MOVE, _LAY]}],
    "History": [
        {
            "results": [{"turn": 2, "seat": 0, "kind": "turn", "steps": [_MOVE, _LAY], "at": _AT}],
            "next": None,
        }
    ],
    "CreateTournament": [{"name": "Spring Cup", "game": "antsy", "rounds": 5, "max_entrants": 64}],
    "Tournament": [_TOURNAMENT],
    "InvalidProblem": [_problem(400, "Bad Request", "invalid", _SEATS, fields={"seats": [_SEATS]})],
    "IllegalStepProblem": [
        _problem(
            *(422, "Unprocessable Entity", "illegal_step", "You have no tile there."),
            step=1,
            rule="not_your_tile",
        )
    ],
    "SnapshotFrame": [{"type": "snapshot", "match": _MATCH}],
}
