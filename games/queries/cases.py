"""What staff read before they act: the text around a report, and a player's latest."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import (
    Announcement,
    Club,
    HiddenText,
    League,
    Message,
    Report,
    Series,
    Topic,
    Tournament,
)
from games.queries.texts import SOURCES, Text, texts_in, with_bots

AROUND, LATEST, LATEST_OF_A_KIND = 10, 30, 5
_MODELS: dict[str, Any] = {
    Topic.TOURNAMENT: Tournament,
    Topic.CLUB: Club,
    Topic.LEAGUE: League,
    Topic.SERIES: Series,
    Topic.ANNOUNCEMENT: Announcement,
}


def reported_row(report: Report) -> Any:
    """None for a player, or for what has since been deleted."""
    if report.topic:
        return _MODELS[report.topic].objects.filter(pk=report.topic_id).first()
    return report.message


def context_of(report: Report, sought: str = "") -> list[Text]:
    """`sought` narrows the lists that can be too long to show."""
    row = reported_row(report)

    def latest(rows: QuerySet[Any], field: str) -> list[Any]:
        found = rows.exclude(**{field: ""}).filter(**{f"{field}__icontains": sought})
        return list(found.order_by("-pk")[:LATEST])[::-1]

    if isinstance(row, Tournament):
        series = Series.objects.filter(events__tournament=row).first()
        log = latest(row.log.select_related("subject"), "text")
        named = latest(row.entrants.all(), "name")
        return texts_in(row, series, row.league, row.club, *log, *named)
    if isinstance(row, Club):
        return texts_in(row, *latest(row.announcements.select_related("author"), "text"))
    if isinstance(row, Announcement) and not sought:
        return texts_in(row.club, *_around(row, row.club.announcements.select_related("author")))
    if isinstance(row, Announcement | League | Series):
        return texts_in(row, row.club)
    chat = Message.objects.filter(match=report.match_id).select_related("author")
    if row and not sought:
        return texts_in(*_around(row, chat.filter(room=row.room)))
    return texts_in(*latest(chat, "text")) if report.match_id else []


def _around(row: Any, rows: QuerySet[Any]) -> list[Any]:
    before = list(rows.filter(pk__lt=row.pk).order_by("-pk")[:AROUND])[::-1]
    return [*before, *rows.filter(pk__gte=row.pk).order_by("pk")[: AROUND + 1]]


def latest_by(user: User, sought: str = "") -> list[Text]:
    """A few of each kind, their bots' included."""
    authors, found = with_bots(user), []
    for source in SOURCES.values():
        rows = source.showing(source.written_by(authors))
        rows = rows.filter(**{f"{source.field}__icontains": sought})
        order = "-created_at" if hasattr(source.model, "created_at") else "-pk"
        found += [Text(source, row) for row in rows.order_by(order)[:LATEST_OF_A_KIND]]
    return found


def originals_of(texts: Sequence[Text]) -> dict[str, HiddenText]:
    """By `Text.key`, for those that are hidden now."""
    wanted = Q(pk__in=[])
    for text in texts:
        if text.is_hidden:
            wanted |= Q(source=text.source.key, row=str(text.row.pk))
    kept = HiddenText.objects.filter(wanted).select_related("action").order_by("pk")
    return {f"{each.source}:{each.row}": each for each in kept}
