"""What becomes of a club's webhooks when whoever added them goes."""

from datetime import datetime

from accounts.models import User
from games.actions.batches import giving_way
from games.actions.clubs.news import tell
from games.models import Club, ClubNews, Role
from games.queries.club_access import organisers_of


def stop_webhooks_of(user_id: int, club: Club, now: datetime) -> None:
    """When they stop organising, since the address may be their own. Another can enable them."""
    added = club.webhooks.filter(user=user_id)
    if added.filter(active=True).exists():
        tell(club, organisers_of(club.id), ClubNews.WEBHOOK, now)
    added.update(active=False, wants_test=False, failures=0, retry_at=None)


def hand_over_webhooks(user: User) -> None:
    """To an owner of each club, so that they outlive an account that has left it for good."""
    for club_id in set(user.webhooks.exclude(club=None).values_list("club", flat=True)):
        with giving_way():
            club = Club.objects.select_for_update(no_key=True).get(pk=club_id)
            owners = club.memberships.filter(role=Role.OWNER).order_by("-user__is_active", "pk")
            if owner := owners.first():
                club.webhooks.filter(user=user).update(user=owner.user_id)
