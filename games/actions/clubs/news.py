"""Notices about a club. Its row must be locked."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet

from accounts.models import User
from games.actions.notices.writing import notify_of_club
from games.models import Admission, Club, ClubNews, Notice
from games.outbound.broadcast import recount_on_commit

# Each of these is about the player's own standing, so only the latest is true.
_PERSONAL = (
    *(ClubNews.INVITED, ClubNews.ADMITTED, ClubNews.REFUSED),
    *(ClubNews.REMOVED, ClubNews.NEW_ROLE),
)


def tell(club: Club, users: Iterable[User], news: ClubNews, now: datetime) -> None:
    told = list(users)
    replaced = _PERSONAL if news in _PERSONAL else [news]
    Notice.objects.filter(club=club, user__in=told, club_news__in=replaced).delete()
    notify_of_club(club, told, news, now)


def take_back(notices: QuerySet[Notice]) -> None:
    recount_on_commit(*notices.filter(is_read=False).values_list("user", flat=True))
    notices.delete()


def drop_candidate(club: Club, user: User) -> None:
    """With the notices that were waiting for an answer from them, or to them."""
    if club.candidates.filter(user=user).delete()[0]:
        take_back(Notice.objects.filter(club=club, user=user))
        if not club.candidates.filter(state=Admission.REQUESTED).exists():
            take_back(Notice.objects.filter(club=club, club_news=ClubNews.REQUESTED))
