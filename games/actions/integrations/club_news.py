"""News for a club's webhooks, stored in the same transaction as its cause."""

from datetime import datetime
from typing import Any

from games.models import ClubEventType, ClubMessage, League, Season, Tournament, Webhook


def post_to_club(club_id: str | None, kind: ClubEventType, now: datetime, **about: Any) -> None:
    if club_id is not None:
        ClubMessage.objects.bulk_create(
            ClubMessage(webhook_id=webhook_id, type=kind, at=now, **about)
            for webhook_id, types in Webhook.objects.filter(club=club_id).values_list("pk", "types")
            if not types or kind in types
        )


def post_of_event(
    tournament: Tournament, kind: ClubEventType, now: datetime, round: int | None = None
) -> None:
    """Not of each of a league's divisions, which would flood a channel."""
    if tournament.league_id is None and _is_listed(tournament):
        post_to_club(tournament.club_id, kind, now, tournament=tournament, round=round)


def post_of_season(league: League, season: Season, kind: ClubEventType, now: datetime) -> None:
    if _is_listed(league):
        post_to_club(league.club_id, kind, now, season=season)


def _is_listed(event: Tournament | League) -> bool:
    """For its club's members. All of a private club's are private, and listed for them."""
    return event.club is not None and (event.club.private or not event.private)
