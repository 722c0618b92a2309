"""Messages to sockets, on any process. Delivery is prompt but not certain."""

from collections.abc import Collection
from typing import Any, TypedDict

from channels.layers import get_channel_layer
from django.db import transaction

from games.core.live_game import LiveGame
from games.models import Status
from games.queries.match import LoadedMatch
from games.serializers.frames import snapshot_frame

SPECTATOR = "spectator"


def publish(group: str, message: dict[str, Any]) -> None:
    """From any thread, without waiting. One thread's messages keep their order."""
    layer: Any = get_channel_layer()
    layer.publish(group, message)


def match_group(match_id: str) -> str:
    return f"match.{match_id}"


def credential_group(digest: str) -> str:
    return f"credential.{digest}"


def browsers_group(user_id: int) -> str:
    return f"browsers.{user_id}"


def tournament_group(tournament_id: str) -> str:
    return f"tournament.{tournament_id}"


def club_group(club_id: str) -> str:
    return f"club.{club_id}"


def player_group(user_id: int) -> str:
    return f"player.{user_id}"


class TableUpdate(TypedDict):
    """A live table's state. Each message holds all of it, so a lost one does no harm."""

    seated: list[int]  # user ids
    is_queued: bool
    is_over: bool
    news: dict[str, Any]  # the game's own


def broadcast_match(loaded: LoadedMatch, seen_by: Collection[int] | None = None) -> None:
    publish(match_group(loaded.match.id), match_changed_message(loaded, seen_by))


def match_changed_message(
    loaded: LoadedMatch, seen_by: Collection[int] | None = None
) -> dict[str, Any]:
    """Holds a frame for each player and one for spectators. Each socket picks its own."""
    match, live = loaded.match, table_update(loaded)
    if live and match.status == Status.ACTIVE and loaded.progress.ending:
        seen_by = ()  # the last verdict does not wait for places and ratings, but its snapshot does
    people = [seat.user_id for seat in loaded.seats if not seat.bot_level]
    viewers = people if seen_by is None else seen_by
    frames = {str(user_id): snapshot_frame(loaded, user_id) for user_id in viewers}
    if seen_by is None:
        frames[SPECTATOR] = snapshot_frame(loaded, None)
    return {"type": "match.changed", "version": match.version, "frames": frames, "live": live}


def table_update(loaded: LoadedMatch) -> TableUpdate | None:
    """None for a turn-based match."""
    match, game = loaded.match, loaded.match.game_type
    if not isinstance(game, LiveGame):
        return None
    return {
        "seated": [seat.user_id for seat in loaded.seats],
        "is_queued": match.queued_at is not None,
        "is_over": match.is_over,
        "news": game.socket_news(loaded.position, is_over=match.is_over),
    }


def broadcast_chat(loaded: LoadedMatch, room: str) -> None:
    """Sends no text, since what each viewer may read depends on whom they have muted."""
    seated = [seat.user_id for seat in loaded.seats]
    publish(
        match_group(loaded.match.id), {"type": "chat.grew", "room": str(room), "seated": seated}
    )


def broadcast_tournament(tournament_id: str, version: int) -> None:
    publish(tournament_group(tournament_id), {"type": "tournament.changed", "version": version})


def recount_on_commit(*user_ids: int | None) -> None:
    """Tells these players' own sockets to count their turns and notices again."""

    def announce() -> None:
        for user_id in filter(None, set(user_ids)):
            publish(player_group(user_id), {"type": "counts.changed"})

    transaction.on_commit(announce, robust=True)


def announce_departure(club_id: str, user_id: int | None) -> None:
    """Closes the sockets that only a member may hold. None is everybody's."""
    message = {"type": "member.left", "user": user_id}
    transaction.on_commit(lambda: publish(club_group(club_id), message), robust=True)


def shut_out_on_commit(club_id: str) -> None:
    """Closes the sockets on which outsiders watch a club that is hidden from now on."""
    message = {"type": "club.hidden", "club": club_id}
    transaction.on_commit(lambda: publish(club_group(club_id), message), robust=True)


def close_sockets(group: str) -> None:
    publish(group, {"type": "credential.revoked"})
