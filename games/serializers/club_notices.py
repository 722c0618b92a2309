"""A club's notices in words."""

from django.urls import reverse
from django.utils.translation import gettext, gettext_noop

from games.models import Club, ClubNews, Notice, Role
from games.queries.club_access import role_in

_WORDS = {
    ClubNews.REQUESTED: gettext_noop("Somebody is waiting to join the club “%(club)s”."),
    ClubNews.INVITED: gettext_noop("You are invited to join the club “%(club)s”."),
    ClubNews.ADMITTED: gettext_noop("You are now a member of the club “%(club)s”."),
    ClubNews.REFUSED: gettext_noop("The club “%(club)s” declined your request to join."),
    ClubNews.REMOVED: gettext_noop("You were removed from the club “%(club)s”."),
    ClubNews.ANNOUNCED: gettext_noop("%(club)s: %(text)s"),
    ClubNews.SAFE: gettext_noop(
        "The club “%(club)s” has put its members in safe mode, all over the site: set phrases in "
        "place of chat, no strangers and no public profile."
    ),
    ClubNews.WEBHOOK: gettext_noop(
        "A webhook of the club “%(club)s” is disabled, since whoever added it no longer organises."
    ),
}
_ROLES = {
    Role.OWNER: gettext_noop("You are now an owner of the club “%(club)s”."),
    Role.ORGANISER: gettext_noop("You are now an organiser of the club “%(club)s”."),
    Role.MEMBER: gettext_noop("You are now an ordinary member of the club “%(club)s”."),
}
_TO_AN_OUTSIDER = {
    ClubNews.REFUSED: gettext_noop("A club declined your request to join."),
    ClubNews.REMOVED: gettext_noop("You were removed from a club."),
}


def named_club(notice: Notice) -> Club | None:
    """A private club is not named to somebody whom it has turned away, nor any club to a child."""
    club, is_outside = notice.club, notice.club_news in _TO_AN_OUTSIDER
    return None if club and is_outside and (club.is_hidden or notice.user.is_safe) else club


def club_notice_text(notice: Notice) -> str:
    news = ClubNews(notice.club_news)
    if (club := named_club(notice)) is None:
        return gettext(_TO_AN_OUTSIDER[news])
    words = _WORDS.get(news) or _ROLES[role_in(club.id, notice.user) or Role.MEMBER]
    said = " ".join(notice.announcement.text.split()) if notice.announcement else ""
    return gettext(words) % {"club": club.name, "text": said}


def club_notice_path(notice: Notice) -> str:
    if (club := named_club(notice)) is None:
        return reverse("clubs")
    pages: dict[str, str] = {ClubNews.REQUESTED: "manage_club", ClubNews.WEBHOOK: "club_webhooks"}
    return reverse(pages.get(notice.club_news, "club"), args=[club.id])
