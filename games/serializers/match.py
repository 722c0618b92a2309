"""Rows to JSON for one viewer. REST, sockets and pages all send exactly this."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NotRequired, TypedDict

from accounts.models import User
from games.core.chance import seed_hash
from games.core.game_type import Json, TurnBasedGame
from games.core.shapes import GameName, StepJson, Time, doc, like, words
from games.models import Match, Status, Turn, TurnKind, Unrated, Vacation
from games.models.tournament import NamedPlayer
from games.queries.history import as_entry, effects_of, position_after
from games.queries.match import LoadedMatch
from games.serializers.encoding import as_text, from_row, time_json

MatchStatus = Annotated[str, words("MatchStatus", Status)]
UnratedReason = Annotated[str, words("UnratedReason", Unrated)]
HistoryEntry = Annotated[Json, like("HistoryEntry")]
_EARLIER = "earlier"
EffectJson = Annotated[Json, like("Effect")]


class AccountJson(TypedDict):
    id: int
    username: str
    is_bot: bool
    is_guest: bool


class UserJson(AccountJson):
    display_name: NotRequired[
        Annotated[str, doc("Show it instead of a name that could pass for the reader or site.")]
    ]


class PlayerJson(UserJson):
    seat: int | None
    place: Annotated[int | None, doc("Null for a no-show, and for all if it was not played.")]
    no_show: Annotated[bool, doc("At a tournament table.")]
    unrated_reason: Annotated[UnratedReason | None, doc("Why they are left out of its rating.")]
    rating_before: Annotated[int | None, doc("Once a rated match has finished.")]
    rating_after: int | None
    vacation_until: Annotated[Time | None, doc("If it pauses their clock here.")]
    bank_left: Annotated[int, doc("Seconds in reserve, as of the start of the current turn.")]


class MatchJson(TypedDict):
    id: str
    game: GameName
    status: MatchStatus
    rated: bool
    unrated_reason: Annotated[UnratedReason | None, doc("Why it moves no rating, if meant to.")]
    corrected: Annotated[bool, doc("A director has set the places. Ratings follow the play.")]
    private: bool
    quick: Annotated[bool, doc("It was, or is, the quick-play queue's table.")]
    version: Annotated[int, doc("Rises with every change.")]
    turn: Annotated[int, doc("The number of entries in the history.")]
    you: int | None
    deadline: Annotated[Time | None, doc("Of the time-out, so it includes the mover's reserve.")]
    clock_paused: Annotated[bool, doc("The mover is on vacation, which `deadline` allows for.")]
    expires_at: Annotated[Time | None, doc("Of its invitations, or of a quick table.")]
    min_rating: int | None
    max_rating: int | None
    needs_good_record: bool
    turn_seconds: int | None
    bank_seconds: Annotated[int, doc("Each player's reserve for the whole match.")]
    ruleset: str
    options: Annotated[Json, like("GameOptions")]
    seed_hash: Annotated[str, doc("SHA-256 of the seed's text.")]
    seed: Annotated[str | None, doc("Shown once the match is over.")]
    ended_by: Annotated[str | None, like("Ending")]
    created_at: Time
    creator: Annotated[int | None, doc("A player's id.")]
    seats: int
    players: list[PlayerJson]
    invited: Annotated[list[UserJson], doc("Players for whom a seat is still kept.")]
    club: Annotated[str | None, doc("Whose event it is in, or whose members it is for.")]
    tournament: Annotated[str | None, doc("The id of the one that it is part of.")]
    rematch: Annotated[str | None, doc("The id of the latest one offered.")]
    state: Annotated[Mapping[str, Any] | None, like("GameState")]
    legal_steps: list[StepJson]


class PastStateJson(TypedDict):
    turn: int
    state: Annotated[Json, like("GameState")]


class EntryJson(TypedDict):
    turn: int
    seat: int
    kind: Annotated[str, words("TurnKind", [kind for kind in TurnKind if kind != TurnKind.ROUND])]
    steps: Annotated[list[StepJson], doc("Empty unless `kind` is `turn`.")]
    at: Time


class TurnEntryJson(EntryJson):
    effects: NotRequired[
        Annotated[list[EffectJson], doc("In a turn-based game: what then happened by itself.")]
    ]


def match_json(loaded: LoadedMatch, viewer_id: int | None) -> MatchJson:
    """What anyone may see, which is built once for each version, and what only this viewer may."""
    match, game, you = loaded.match, loaded.match.game_type, loaded.number_of(viewer_id)
    if match.version not in loaded.public_json:
        loaded.public_json[match.version] = _public_json(loaded)
    seen: MatchJson = loaded.public_json[match.version].copy()
    if you is not None and seen["state"] is not None:
        seen["you"] = you
        seen["state"] = {**seen["state"], **game.private_view(loaded.position, you)}
        if match.to_move_id == viewer_id and isinstance(game, TurnBasedGame):
            seen["legal_steps"] = game.legal_steps(loaded.position, you)
    return seen


def match_text(loaded: LoadedMatch, viewer_id: int | None) -> str:
    """Encoded once for each version, for both the viewer's answer and their sockets."""
    if (key := (loaded.match.version, viewer_id)) not in loaded.public_json:
        loaded.public_json[key] = as_text(match_json(loaded, viewer_id))
    text: str = loaded.public_json[key]
    return text


def note_only_play_changed(loaded: LoadedMatch) -> None:
    """For a live match's referee, before each new version: the rest need not be built again."""
    built = loaded.public_json
    earlier = built.get(loaded.match.version) or built.get(_EARLIER)
    built.clear()
    built[_EARLIER] = earlier


def _public_json(loaded: LoadedMatch) -> MatchJson:
    match, state = loaded.match, None
    if match.position is not None:
        state = match.game_type.public_view(loaded.position, is_over=match.is_over)
    if earlier := loaded.public_json.get(_EARLIER):
        shown: MatchJson = earlier.copy()
        shown["version"], shown["turn"] = match.version, match.turn
        shown["deadline"], shown["state"] = time_json(match.deadline), state
        return shown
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
        "needs_good_record": match.needs_good_record,
        "turn_seconds": match.turn_seconds,
        "bank_seconds": match.bank_seconds,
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
        "club": match.club_id,
        "rematch": match.rematch_id,
        "state": state,
        "legal_steps": [],
    }


def past_state_json(loaded: LoadedMatch, entries: int, viewer_id: int | None) -> PastStateJson:
    you = loaded.number_of(viewer_id)
    game, position = loaded.match.game_type, position_after(loaded, entries)
    own = {} if you is None else game.private_view(position, you)
    return {"turn": entries, "state": {**game.public_view(position, is_over=False), **own}}


def user_json(user: User | NamedPlayer) -> UserJson:
    shown = UserJson(id=user.pk, username=user.username, is_bot=user.is_bot, is_guest=user.is_guest)
    if (name := user.display_name) != user.username:
        shown["display_name"] = name
    return shown


def turn_json(match: Match, turn: Turn) -> HistoryEntry:
    """As in a record, which leaves out the effects: they follow from the rest."""
    seat = turn.seat.number if turn.seat else None
    entry = from_row(EntryJson, turn, turn=turn.number, seat=seat)
    return {**entry, **match.game_type.entry_details(as_entry(turn))}


def history_json(loaded: LoadedMatch, turns: Sequence[Turn]) -> list[HistoryEntry]:
    entries, effects = [turn_json(loaded.match, turn) for turn in turns], effects_of(loaded, turns)
    for entry in entries:
        if entry["turn"] in effects:
            entry["effects"] = effects[entry["turn"]]
    return entries


def _players_json(loaded: LoadedMatch) -> list[PlayerJson]:
    # Seats are read after their match and may be newer, so its state decides what they show.
    finished = loaded.match.status == Status.FINISHED
    can_pause = loaded.match.honours_vacation and not loaded.match.is_over
    players: list[PlayerJson] = [
        {
            "seat": loaded.number_of(seat.user_id),
            **user_json(seat.user),
            "place": seat.place if loaded.match.is_over else None,
            "no_show": seat.no_show,
            "unrated_reason": (seat.unrated_reason or None) if finished else None,
            "rating_before": seat.rating_before if finished else None,
            "rating_after": seat.rating_after if finished else None,
            "vacation_until": time_json(Vacation.end_of(seat.user) if can_pause else None),
            "bank_left": int(loaded.match.bank_left(seat.user_id).total_seconds()),
        }
        for seat in loaded.seats
    ]
    return sorted(players, key=lambda player: player["seat"] or 0)
