"""Taking a name away. Rows hold a player's id, so the new name shows wherever the old one did."""

import secrets
from datetime import datetime

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext

from accounts.guests import clean_nickname
from accounts.models import FormerName, User
from accounts.names import free_name_like, validate_name
from games.actions.batches import giving_way
from games.actions.matches.change import Change
from games.actions.staff.log import Order, check_may_restrain, hold, record
from games.actions.tournaments.store import save
from games.errors import Invalid
from games.models import Match, Measure, QueuedMail, StaffAction, Tournament
from games.queries.lists import awaiting, played_by
from games.queries.tournaments import load_tournament


def rename(order: Order, subject: User, typed: str = "", was: str = "") -> StaffAction:
    """Without `typed` they get a name such as Player42. Giving `was` makes a repeat safe."""
    with transaction.atomic():
        check_may_restrain(order, subject := hold(subject))
        old = subject.username
        if was not in ("", old):
            raise Invalid(gettext("They have just been renamed."))
        set_name(subject, _new_name(subject, typed.strip()))
        if not subject.is_guest:
            FormerName.objects.update_or_create(name=old.lower(), defaults={"user": subject})
        action = record(order, Measure.RENAME, subject, facts={"old": old, "new": subject.username})
        _drop_mail_naming(subject, old)
    refresh_pages_of(subject, order.now)
    return action


def give_name_back(action: StaffAction, subject: User) -> None:
    if subject.username != action.facts.get("new"):
        raise Invalid(gettext("Their name has changed again since. Undo that first."))
    set_name(subject, action.facts["old"])
    subject.former_names.filter(name=subject.username.lower()).delete()


def set_name(user: User, name: str) -> None:
    try:
        with transaction.atomic():
            User.objects.filter(pk=user.pk).update(username=name)
    except IntegrityError:
        raise Invalid.field("name", gettext("That name is taken.")) from None
    user.username = name


def _new_name(subject: User, typed: str) -> str:
    try:
        if subject.is_guest:
            return f"{clean_nickname(typed or 'Player')}#{secrets.randbelow(10**6):06}"
        name = typed or free_name_like(f"Player{subject.pk}")
        validate_name(name, is_staff=subject.is_staff)
    except ValidationError as error:
        raise Invalid.field("name", error.messages[0]) from None
    return name


def _drop_mail_naming(subject: User, old: str) -> None:
    """A link to verify an address names the account, and the address may be a stranger's."""
    claimed = EmailAddress.objects.filter(user=subject).values("email")
    for mail in QueuedMail.objects.filter(recipient__in=claimed, is_bulk=False):
        if old.encode() in bytes(mail.content):
            mail.delete()


def refresh_pages_of(user: User, now: datetime) -> None:
    """New versions of what they are playing in, for sockets and for a race's referee."""
    matches = Match.objects.filter(played_by(user) | awaiting(user), ended_at=None)
    for match_id in list(matches.values_list("id", flat=True)):
        with giving_way():
            Change.begin(match_id, now).save()
    entered = Q(pk__in=user.entries.filter(is_hidden=False).values("tournament"))
    events = Tournament.objects.filter(entered | Q(director=user, league=None), ended_at=None)
    for tournament_id in list(events.values_list("id", flat=True)):
        with giving_way():
            save(load_tournament(tournament_id, lock=True))
