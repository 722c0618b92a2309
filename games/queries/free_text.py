"""The one place that decides whether somebody may write free text, and whom it then reaches.

Until its author is trusted, text is held back from strangers. It still reaches the author's
friends, and whoever has its link. A club's owners answer for all that its organisers write.
"""

from collections.abc import Collection
from enum import Enum, auto

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

from accounts.links import has_link
from accounts.models import Relation, RelationKind, Trust, User
from accounts.subqueries import row_by_row
from games.errors import Forbidden
from games.models import (
    HIDDEN,
    Club,
    Entrant,
    EntryState,
    Joining,
    League,
    Match,
    Membership,
    Role,
    Room,
    Series,
    Tournament,
)
from games.models.club import ORGANISING
from games.queries.club_access import club_ids_of, members_among
from games.queries.staff_log import mute_of
from games.queries.strangers import is_child

Described = Tournament | League | Series | Club
_MAKER = {Tournament: "director", League: "director", Series: "creator"}
# Selects entrants. An organiser can end an invitation, by a ban, which must not count as joining.
ONLY_INVITED = Q(state=EntryState.INVITED) | (
    Q(was_invited=True, seed=None) & ~Q(state=EntryState.ENTERED)
)


class TextKind(Enum):
    """All that one person can write for others to read, and where it is kept.

    Not here: names of accounts (`accounts/names.py`); notes, tokens' labels and reports, which no
    other player reads; and mail that invites an address, which holds nothing that its sender wrote.
    """

    CHAT = auto()  # Message.text
    PHRASE = auto()  # Message.phrase, which is chosen and not written
    EVENT = auto()  # name and description of a Tournament
    SERIES = auto()  # of a Series, which copies them to its events
    LEAGUE = auto()  # of a League, which copies its name to its divisions
    CLUB = auto()  # of a Club
    CLUB_ANNOUNCEMENT = auto()  # Announcement.text
    EVENT_MESSAGE = auto()  # LogEntry.text, from a director to the entrants
    REASON = auto()  # LogEntry.text, for cancelling, disqualifying or correcting
    ENTRANT_NAME = auto()  # Entrant.name, at an event in person
    APP_NAME = auto()  # Application.name, seen by whoever is asked to authorise it


def check_may_write(author: User, kind: TextKind, *texts: str) -> None:
    """Every action calls this before it stores text. Blank text always passes."""
    if not any(texts):
        return
    if author.is_safe and kind != TextKind.PHRASE:
        raise Forbidden(gettext("Safe mode is on, so you cannot write text for others to read."))
    check_not_muted(author)


def check_not_muted(author: User) -> None:
    if mute := mute_of(author, timezone.now()):
        until = date_format(timezone.localtime(mute.until, author.zone), "j M Y, H:i T")
        raise Forbidden(gettext("Staff have muted you until %(until)s.") % {"until": until})


def check_may_describe(author: User, kind: TextKind, thing: Described, before: object = ()) -> None:
    """`before` is what `words_of` gave before an edit. Changing other terms is not writing."""
    if (words := words_of(thing)) != before:
        check_may_write(author, kind, *words)


def words_of(thing: Described) -> tuple[str, str]:
    return thing.name, thing.description


def written_by_a_friend(reader: User, author: str) -> Q:
    """Selects rows by their `author` field. Nobody can make themselves another's friend."""
    own, writer, owner = [reader.pk, reader.person_id], OuterRef(author), f"{author}__owner"
    follows = Relation.objects.filter(
        Q(other=writer) | Q(other=OuterRef(owner)), user=reader, kind=RelationKind.FOLLOW
    )
    fellows = Membership.objects.filter(
        _not_just_anyone(), user=writer, club__memberships__user=reader
    )
    is_own = Q(**{f"{author}__in": own}) | Q(**{f"{owner}__in": own})
    return is_own | Q(Exists(follows)) | row_by_row(fellows)


def _friends_of(author: User) -> QuerySet[User]:
    """The readers for whom their text is `written_by_a_friend`."""
    person = [author.pk, author.person_id]
    followers = Relation.objects.filter(other__in=person, kind=RelationKind.FOLLOW)
    clubs = Membership.objects.filter(_not_just_anyone(), user=author).values("club")
    return User.objects.filter(
        Q(pk__in=person)
        | Q(owner__in=person)
        | Q(pk__in=followers.values("user"))
        | Q(pk__in=Membership.objects.filter(club__in=clubs).values("user"))
    )


def _not_just_anyone() -> Q:
    """Selects memberships. Walking into an open club makes nobody known to its members."""
    return Q(role__in=ORGANISING) | ~Q(club__joining=Joining.OPEN)


def holds_chat(author: User, match: Match, room: Room, text: str) -> bool:
    """Only a link or an invitation leads to a private table, so words pass there, but no link."""
    if author.is_trusted:
        return False
    is_among_friends = match.private and room == Room.PLAYERS
    return not is_among_friends or has_link(text) or author.trust == Trust.WITHDRAWN


def chat_reaching(reader: User | None) -> Q:
    """Selects messages."""
    if is_child(reader):
        return ~Q(phrase="")
    reaches_all = Q(is_held=False)
    return reaches_all | written_by_a_friend(reader, "author") if reader else reaches_all


def not_held(model: type[Described]) -> Q:
    """Selects those that strangers may be shown, in a list or elsewhere."""
    owners = Membership.objects.filter(role=Role.OWNER, user__trust=Trust.TRUSTED)
    if model is Club:
        return Q(creator__trust=Trust.TRUSTED) | row_by_row(owners.filter(club=OuterRef("pk")))
    alone = Q(club=None, **{f"{_MAKER[model]}__trust": Trust.TRUSTED})
    founded = Q(club__creator__trust=Trust.TRUSTED)
    return alone | founded | row_by_row(owners.filter(club=OuterRef("club")))


def reaching(model: type[Described], viewer: User | None) -> Q:
    """Selects those that this viewer may come upon: `not_held`, a friend's, or joined."""
    named = ~Q(name__startswith=HIDDEN)  # or cleared spam would still fill the lists
    if viewer is None:
        return not_held(model) & named
    club, maker = ("pk", "creator") if model is Club else ("club", _MAKER[model])
    joined = Q(**{f"{club}__in": club_ids_of(viewer)})
    if model is Tournament:
        entries = Entrant.objects.filter(tournament=OuterRef("pk"), user=viewer)
        joined |= Q(Exists(entries.exclude(ONLY_INVITED)))
    return ((not_held(model) | written_by_a_friend(viewer, maker)) & named) | joined


def reached_among(users: Collection[User], thing: Tournament | Club) -> Collection[User]:
    """Those who may be told of it unasked. It is `reaching`, seen from the other side."""
    if not (users and is_held(thing)):
        return users
    maker = thing.creator if isinstance(thing, Club) else thing.director
    club = thing.pk if isinstance(thing, Club) else thing.club_id
    known = _friends_of(maker).filter(pk__in=[user.pk for user in users])
    reached = {*known, *members_among(club, users)}
    return [user for user in users if user in reached]


def is_held(thing: Described) -> bool:
    """One query. Its link opens it all the same, but it must not be indexed or previewed."""
    model = type(thing)
    return not model.objects.filter(not_held(model), pk=thing.pk).exists()
