"""Who runs a club. It always has an owner."""

from datetime import datetime

from django.db import transaction
from django.db.models import Case, Q, When
from django.utils.translation import gettext

from accounts.models import User
from games.actions.clubs.membership import admit, make_safe
from games.actions.clubs.news import take_back, tell
from games.actions.clubs.safe_members import make_own
from games.actions.clubs.webhooks import stop_webhooks_of
from games.errors import ClubFull, Forbidden, Invalid, LastOwner, NotFound
from games.models import Admission, Club, ClubNews, Membership, Notice, Role
from games.models.club import MAX_ORGANISERS, ORGANISING
from games.queries.club_access import admission_of, load_as_organiser, role_in
from games.queries.players import player_named


@transaction.atomic
def set_role(club_id: str, actor: User, name: str, role: str, now: datetime) -> Membership:
    """Also grants a request to join. An organiser can do only that, or step down."""
    club, user = load_as_organiser(club_id, actor, lock=True), player_named(name)
    before = role_in(club.id, user)
    is_for_anyone = role == Role.MEMBER and (before in (None, Role.MEMBER) or user == actor)
    if not is_for_anyone and role_in(club.id, actor) != Role.OWNER:
        raise Forbidden(gettext("Only the club's owners can change roles."))
    if before is None and admission_of(club.id, user) == Admission.REQUESTED:
        admit(club, user, now, to_organise=role in ORGANISING)
    membership = membership_of(club, user)
    if membership.role == role:
        return membership
    if role in ORGANISING and (user.is_bot or not user.is_active):
        raise Invalid.field("role", gettext("A bot or a closed account cannot run a club."))
    organising = club.memberships.filter(role__in=ORGANISING).exclude(user=user)
    if role in ORGANISING and organising.count() >= MAX_ORGANISERS:
        detail = gettext("A club can have %(most)s owners and organisers.")
        raise ClubFull(detail % {"most": MAX_ORGANISERS})
    check_is_not_last_owner(membership)
    membership.role = role
    membership.save()
    if club.safe and role == Role.MEMBER:
        make_safe(user, now)
    elif club.safe:
        make_own([user.pk])
    if role == Role.MEMBER:
        stop_webhooks_of(user.pk, club, now)
        for_organisers = ClubNews.REQUESTED, ClubNews.WEBHOOK
        take_back(Notice.objects.filter(club=club, user=user, club_news__in=for_organisers))
    if user != actor:
        tell(club, [user], ClubNews.NEW_ROLE, now)
    return membership


def membership_of(club: Club, user: User) -> Membership:
    if membership := club.memberships.filter(user=user).select_related("user").first():
        return membership
    raise NotFound(gettext("That player is not a member of this club."))


def is_last_owner(membership: Membership) -> bool:
    """A suspended owner can do nothing, so does not count as another."""
    owners = Membership.objects.filter(club=membership.club_id, role=Role.OWNER)
    others = owners.filter(user__is_active=True).exclude(pk=membership.pk)
    return membership.role == Role.OWNER and not others.exists()


def check_is_not_last_owner(membership: Membership) -> None:
    if is_last_owner(membership):
        raise LastOwner(
            gettext("A club needs an owner. Make somebody else one first, or close the club.")
        )


def appoint_heir(club: Club, former: User | None, now: datetime) -> bool:
    """Makes an owner of whoever is next in line, if anybody is. The club must be locked."""
    people = club.memberships.filter(user__is_bot=False, user__deleted_at=None).exclude(user=former)
    # An owner admits strangers and can turn safe mode off, so no child becomes one by chance.
    people = people.filter(Q(role__in=ORGANISING) | Q(user__safe_mode=""))
    rank = Case(*(When(role=role, then=n) for n, role in enumerate(Role.values)))
    heir = people.order_by("-user__is_active", rank, "joined_at", "pk").first()
    if heir and heir.role != Role.OWNER:
        heir.role = Role.OWNER
        heir.save()
        tell(club, [heir.user], ClubNews.NEW_ROLE, now)
    return heir is not None
