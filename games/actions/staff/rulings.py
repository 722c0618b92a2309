"""What staff decide for good."""

from allauth.mfa.models import Authenticator
from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.clubs.roles import appoint_heir
from games.actions.players import safe_mode
from games.actions.players.moderation import annul
from games.actions.staff.log import Order, check_outranks, hold, record
from games.errors import Invalid
from games.models import Closure, Club, Match, Measure, Outcome, Report, Role, StaffAction
from games.queries.club_access import find_club


@transaction.atomic
def close_report(order: Order, ruling: Measure) -> StaffAction:
    assert order.report
    subject = hold(order.report.subject)
    outcome = Outcome.DISMISSED if ruling == Measure.DISMISS else Outcome.UPHELD
    if Report.objects.filter(pk=order.report.pk, outcome=outcome).exists():
        raise Invalid(gettext("That report is closed already."))
    return record(order, ruling, subject)


@transaction.atomic
def annul_match(order: Order, match: Match) -> StaffAction:
    """It is logged under the reported player, or else under the first who sat down."""
    seated = User.objects.filter(seats__match=match).order_by("seats__pk").first()
    subject = hold(order.report.subject if order.report else seated or match.creator or order.by)
    if Match.objects.filter(pk=match.pk, ended_by=Closure.ANNULLED).exists():
        raise Invalid(gettext("That match is annulled already."))
    annul(match.id, order.now)
    return record(order, Measure.ANNUL, subject, path=match.get_absolute_url())


@transaction.atomic
def turn_safe_mode_off(order: Order, subject: User) -> StaffAction:
    """For when the password that locks it is lost."""
    check_outranks(order, subject := hold(subject))
    if subject.owner_id or not subject.safe_mode:
        raise Invalid(gettext("They have no safe mode of their own."))
    safe_mode.lift(subject)
    return record(order, Measure.UNLOCK, subject)


@transaction.atomic
def remove_factor(order: Order, factor: Authenticator) -> StaffAction:
    factor.delete()
    return record(order, Measure.FACTOR, factor.user)


@transaction.atomic
def appoint_owner(order: Order, club: Club) -> StaffAction:
    club = find_club(club.id, lock=True)
    owners = club.memberships.filter(role=Role.OWNER)
    before = list(owners.values_list("pk", flat=True))
    appoint_heir(club, None, order.now)
    if (heir := owners.exclude(pk__in=before).first()) is None:
        raise Invalid(gettext("It has an owner who is not suspended, or nobody to take over."))
    return record(order, Measure.APPOINT, heir.user, path=club.get_absolute_url())
