"""The one place that decides whether somebody may write free text, and whom it then reaches.

Until its author is trusted, text is held back from strangers. It still reaches whoever knows the
author or was given its link. A club's owners answer for all that its organisers write.
"""

from enum import Enum, auto

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

from accounts.links import has_link
from accounts.models import Relation, RelationKind, Trust, User
from games.errors import Forbidden
from games.models import (
    HIDDEN,
    Club,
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
from games.queries.club_access import club_ids_of
from games.queries.staff_log import mute_of
from games.queries.strangers import is_child

Described = Tournament | League | Series | Club
_MAKER = {Tournament: "director", League: "director", Series: "creator"}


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
        raise Forbidden(gettext("Safe mode is on, so you can only send set phrases."))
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


def acquaintances(reader: User | int) -> Q:
    """Selects the users whose held text this reader gets. A writer cannot put themselves there."""
    own = User.objects.filter(pk=reader if isinstance(reader, int) else reader.pk)
    followed = Relation.objects.filter(user=reader, kind=RelationKind.FOLLOW).values("other")
    fellows = Membership.objects.filter(_not_just_anyone(), club__in=club_ids_of(reader))
    known = Q(pk__in=[])
    for people in (own.values("pk"), own.values("owner"), followed):
        known |= Q(pk__in=people) | Q(owner__in=people)
    return known | Q(pk__in=fellows.values("user"))


def acquainted_with(author: User) -> QuerySet[User]:
    """Those among whose `acquaintances` the author is."""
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
    """Players who chose one table can talk, but cannot pass links."""
    if author.is_trusted:
        return False
    if room == Room.SPECTATORS or has_link(text):
        return True
    if match.private:
        return False
    were_paired = bool(match.queue or match.tournament_id)
    return were_paired or author.trust != Trust.NEW


def chat_reaching(reader: User | None) -> Q:
    """Selects messages."""
    if is_child(reader):
        return ~Q(phrase="")
    if reader is None:
        return Q(is_held=False)
    return Q(is_held=False) | Q(
        Exists(User.objects.filter(acquaintances(reader), pk=OuterRef("author")))
    )


def not_held(model: type[Described]) -> Q:
    """Selects those that strangers may be shown, in a list or elsewhere."""
    if model is Club:
        owners = Membership.objects.filter(role=Role.OWNER, user__trust=Trust.TRUSTED)
        return Q(creator__trust=Trust.TRUSTED) | Q(Exists(owners.filter(club=OuterRef("pk"))))
    in_club = Exists(Club.objects.filter(not_held(Club), pk=OuterRef("club")))
    return Q(club=None, **{f"{_MAKER[model]}__trust": Trust.TRUSTED}) | Q(in_club)


def reaching(model: type[Described], viewer: User | None) -> Q:
    """Selects those that this viewer may come upon: `not_held`, or from somebody they know."""
    named = ~Q(name__startswith=HIDDEN)  # or cleared spam would still fill the lists
    if viewer is None:
        return not_held(model) & named
    club, maker = ("pk", "creator") if model is Club else ("club", _MAKER[model])
    knows_maker = Exists(User.objects.filter(acquaintances(viewer), pk=OuterRef(maker)))
    return ((not_held(model) | Q(knows_maker)) & named) | Q(**{f"{club}__in": club_ids_of(viewer)})


def is_held(thing: Described) -> bool:
    """One query. Its link opens it all the same, but it must not be indexed or previewed."""
    model = type(thing)
    return not model.objects.filter(not_held(model), pk=thing.pk).exists()
