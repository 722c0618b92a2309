"""Each place where people's text is stored, and who answers for it."""

import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import Model, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy
from oauth2_provider.models import Application

from accounts.models import User
from games.models import (
    HIDDEN,
    Announcement,
    Club,
    Entrant,
    League,
    LogEntry,
    LogKind,
    Message,
    Role,
    Series,
    Tournament,
)
from games.queries.club_access import may_organise

# Entrants' names must differ, so each has a stand-in of its own.
_HIDDEN_ENTRANT = r"^\[hidden [0-9a-f]+\]$"


class Source(NamedTuple):
    model: type[Model]
    field: str
    author: str  # the path to their id
    label: Any
    batch: int = 20  # rows in one transaction. Some have thousands of notices each

    @property
    def key(self) -> str:
        return f"{self.model._meta.model_name}.{self.field}"

    @property
    def rows(self) -> QuerySet[Any]:
        return self.model._default_manager.all()

    @property
    def is_hidden(self) -> Q:
        return (
            Q(name__regex=_HIDDEN_ENTRANT) if self.model is Entrant else Q(**{self.field: HIDDEN})
        )

    def showing(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.exclude(**{self.field: ""}).exclude(self.is_hidden)

    def written_by(self, user_ids: Collection[int]) -> QuerySet[Any]:
        if self.model is not LogEntry:
            return self.rows.filter(**{f"{self.author}__in": user_ids})
        # A message names its writer. A ruling's reason is taken to be the director's.
        signed = Q(kind=LogKind.MESSAGE, subject__isnull=False)
        directed = Tournament.objects.filter(director__in=user_ids)
        return self.rows.filter(
            Q(signed, subject__in=user_ids) | Q(~signed, tournament__in=directed)
        )


# What is copied comes before its copies, so that none is made behind a batch.
_ALL = [
    Source(Club, "name", "creator", gettext_lazy("a club's name"), 2),
    Source(Club, "description", "creator", gettext_lazy("a club's description")),
    Source(Series, "name", "creator", gettext_lazy("a series' name")),
    Source(Series, "description", "creator", gettext_lazy("a series' description")),
    Source(League, "name", "director", gettext_lazy("a league's name")),
    Source(League, "description", "director", gettext_lazy("a league's description")),
    Source(Tournament, "name", "director", gettext_lazy("an event's name"), 5),
    Source(Tournament, "description", "director", gettext_lazy("an event's description")),
    Source(Announcement, "text", "author", gettext_lazy("a club announcement"), 1),
    Source(LogEntry, "text", "tournament__director", gettext_lazy("a director's message"), 5),
    Source(Entrant, "name", "tournament__director", gettext_lazy("an entrant's name"), 50),
    Source(Application, "name", "user", gettext_lazy("an app's name")),
    Source(Message, "text", "author", gettext_lazy("a chat message"), 200),
]
SOURCES = {source.key: source for source in _ALL}


class Text(NamedTuple):
    """One field of one row."""

    source: Source
    row: Any

    @property
    def key(self) -> str:
        return f"{self.source.key}:{self.row.pk}"

    @property
    def words(self) -> str:
        return str(getattr(self.row, self.source.field))

    @property
    def is_hidden(self) -> bool:
        if isinstance(self.row, Entrant):
            return re.match(_HIDDEN_ENTRANT, self.words) is not None
        return self.words == HIDDEN

    @property
    def path(self) -> str:
        """Of the page that shows it."""
        row = self.row
        if isinstance(row, Application):
            return ""
        if isinstance(row, Message):
            return reverse("match", args=[row.match_id])
        page = row.club if isinstance(row, Announcement) else row
        page = row.tournament if isinstance(row, LogEntry | Entrant) else page
        return str(page.get_absolute_url())


def texts_in(*rows: Model | None) -> list[Text]:
    every = (Text(each, row) for row in rows for each in _ALL if isinstance(row, each.model))
    return [text for text in every if text.words]


def answering_for(row: Any) -> User:
    """Any organiser can edit a club, so once its founder has left, an owner answers for it."""
    if isinstance(row, Club) and not may_organise(row.id, row.creator):
        owner = row.memberships.filter(role=Role.OWNER).order_by("pk").first()
        return owner.user if owner else row.creator
    if isinstance(row, LogEntry) and row.kind == LogKind.MESSAGE and row.subject:
        return row.subject
    for step in next(each for each in _ALL if isinstance(row, each.model)).author.split("__"):
        row = getattr(row, step)
    assert isinstance(row, User)
    return row


def with_bots(user: User) -> list[int]:
    return [user.pk, *user.bots.values_list("pk", flat=True)]


def events_made_by(row: Any) -> QuerySet[Tournament]:
    """Those that took their name and description from a series or a league."""
    if isinstance(row, Series):
        return Tournament.objects.filter(pk__in=row.events.values("tournament"))
    return row.tournaments.all() if isinstance(row, League) else Tournament.objects.none()


def copies_of(text: Text) -> Iterator[tuple[Source, QuerySet[Any]]]:
    """The text itself, and wherever else it is stored."""
    source, row = text
    if isinstance(row, Entrant):  # a series knows its players by name. Itself last, to be found
        series = Series.objects.filter(events__tournament=row.tournament_id).first()
        yield (
            source,
            source.rows.filter(
                tournament__in=events_made_by(series), name__iexact=row.name
            ).exclude(pk=row.pk),
        )
    yield source, source.rows.filter(pk=row.pk)
    if isinstance(row, Series | League):
        yield SOURCES[f"tournament.{source.field}"], events_made_by(row)
