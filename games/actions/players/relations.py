"""Following, muting and blocking."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext

from accounts.models import Relation, RelationKind, User
from accounts.relations import first_blocked_with
from games.actions.batches import giving_way
from games.actions.matches.invitations import remove_from_table
from games.errors import Forbidden, Invalid
from games.models import Closure, Match, Status
from games.queries.lists import awaiting, played_by
from games.queries.match import load_match
from games.queries.players import no_such_player
from games.queries.strangers import is_hidden

MAX_RELATIONS = 1000


def relate(user: User, kind: str, other: User, now: datetime) -> None:
    if other == user:
        raise Invalid(gettext("That is you."))
    if kind == RelationKind.FOLLOW and not _may_follow(user, other):
        raise no_such_player(other.username)
    if kind == RelationKind.FOLLOW and (first_blocked_with(user, [other]) or not other.is_active):
        raise Forbidden(gettext("You cannot follow %(name)s.") % {"name": other.username})
    if user.relations.filter(kind=kind).exclude(other=other).count() >= MAX_RELATIONS:
        detail = gettext("That list is full, at %(count)s players.") % {"count": MAX_RELATIONS}
        raise Forbidden(detail)
    with transaction.atomic():
        Relation.objects.get_or_create(user=user, kind=kind, other=other)
        if kind == RelationKind.BLOCK:
            either_way = Q(user=user, other=other) | Q(user=other, other=user)
            Relation.objects.filter(either_way, kind=RelationKind.FOLLOW).delete()
    if kind == RelationKind.BLOCK:
        _separate(user, other, now)


def _may_follow(user: User, other: User) -> bool:
    """A child must follow a stranger first. Of two children one has to begin, and gains nothing."""
    if user.is_safe or not is_hidden(other, user):
        return True
    return other.relations.filter(kind=RelationKind.FOLLOW, other=user).exists()


def unrelate(user: User, kind: str, other: User) -> None:
    user.relations.filter(kind=kind, other=other).delete()


def _separate(user: User, other: User, now: datetime) -> None:
    """At open tables, of which there may be thousands. Running matches go on."""
    tables = Match.objects.filter(*(awaiting(each) | played_by(each) for each in (user, other)))
    for match_id in tables.filter(status=Status.OPEN).values_list("id", flat=True):
        with giving_way():
            loaded = load_match(match_id, lock=True)
            if loaded.match.status != Status.OPEN:
                continue
            if loaded.match.creator_id == user.pk:
                remove_from_table(loaded, other, Closure.CANCELLED, now)
            else:  # the blocker leaves, so that a block cannot throw people off others' tables
                remove_from_table(loaded, user, Closure.DECLINED, now)
