"""Hiding text. A stand-in replaces it where it is stored, and the original goes to the log.

Notices, feeds, webhooks and files are all worded when they are read, so none keeps a copy.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Left, Replace
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from accounts.models import User
from games.actions.batches import giving_way, try_each
from games.actions.players.trust import withdraw_trust
from games.actions.staff.log import Order, check_outranks, hold, record
from games.errors import Invalid
from games.models import (
    HIDDEN,
    Announcement,
    Club,
    ClubMessage,
    ClubNews,
    Entrant,
    HiddenText,
    LogEntry,
    LogKind,
    Measure,
    Notice,
    NoticeKind,
    QueuedMail,
    Series,
    StaffAction,
    Tournament,
)
from games.models.tournament import MAX_NAME
from games.outbound.broadcast import broadcast_tournament
from games.queries.texts import (
    SOURCES,
    Source,
    Text,
    answering_for,
    copies_of,
    events_made_by,
    with_bots,
)
from games.rosters.names import folded

BATCHES_A_REQUEST, BATCHES_A_SWEEP = 20, 4


def hide(order: Order, text: Text) -> StaffAction:
    source, row = text
    with transaction.atomic():
        author = hold(answering_for(row))
        facts = {"source": source.key, "row": str(row.pk)}
        is_under_way = author.staff_actions.filter(is_working=True, facts=facts).exists()
        if is_under_way or not source.showing(source.rows.filter(pk=row.pk)).exists():
            raise Invalid(gettext("That is hidden already."))
        action = record(order, Measure.HIDE, author, facts=facts, path=text.path, is_working=True)
    return work_off(action.pk)


def clear(order: Order, subject: User) -> StaffAction:
    """Hides all that they and their bots have written. A deleted account may have left events."""
    with transaction.atomic():
        check_outranks(order, subject := hold(subject))
        is_under_way = subject.staff_actions.filter(is_working=True, kind=Measure.CLEAR).exists()
        if is_under_way:
            raise Invalid(gettext("Their text is still being worked through. Wait a moment."))
        if not has_text(subject):
            raise Invalid(gettext("They have no text left to hide."))
        action = record(
            order, Measure.CLEAR, subject, facts={"trust": subject.trust}, is_working=True
        )
        withdraw_trust(subject)
        QueuedMail.objects.filter(sent_for__in=with_bots(subject)).delete()
    return work_off(action.pk)


def has_text(subject: User) -> bool:
    return any(each.showing(rows).exists() for each, rows in _all_by(subject))


def sweep_hiding() -> None:
    working = StaffAction.objects.filter(is_working=True).order_by("pk")
    ids = list(working.values_list("pk", flat=True)[:BATCHES_A_SWEEP])
    try_each(ids, lambda each: work_off(each, BATCHES_A_SWEEP // len(ids)))


def work_off(action_id: int, most: int | None = None) -> StaffAction:
    """Does some batches of hiding, or of its undoing. The sweep does the rest."""
    for _ in range(most or BATCHES_A_REQUEST):
        with giving_way():
            action = StaffAction.objects.select_for_update(no_key=True).get(pk=action_id)
            if action.is_working and not (_restore_some if action.undoes_id else _hide_some)(
                action
            ):
                action.is_working = False
                action.save(update_fields=["is_working"])
        if not action.is_working:
            break
    return action


def _all_by(subject: User) -> Iterator[tuple[Source, QuerySet[Any]]]:
    authors = with_bots(subject)
    return ((source, source.written_by(authors)) for source in SOURCES.values())


def _covered_by(action: StaffAction) -> Iterator[tuple[Source, QuerySet[Any]]]:
    if action.kind == Measure.CLEAR:
        yield from _all_by(action.subject)
        # A club's series may have handed its words to events that others direct.
        made = Tournament.objects.filter(in_series__series__creator=action.subject)
        yield from ((each, made) for each in SOURCES.values() if each.model is Tournament)
        return
    source = SOURCES[action.facts["source"]]
    if row := source.rows.filter(pk=action.facts["row"]).first():
        yield from copies_of(Text(source, row))


def _hide_some(action: StaffAction) -> bool:
    """Whether there was any."""
    for source, rows in _covered_by(action):
        if keys := list(source.showing(rows).values_list("pk", flat=True)[: source.batch]):
            _replace(action, source, keys)
            return True
    return False


def _replace(action: StaffAction, source: Source, keys: Sequence[Any]) -> None:
    rows = list(source.showing(_locked(source, keys)))
    of_action = {"action": action, "author": action.subject, "source": source.key}
    HiddenText.objects.bulk_create(
        HiddenText(row=str(row.pk), original=Text(source, row).words, **of_action) for row in rows
    )
    if source.model is Entrant:
        for row in rows:
            source.rows.filter(pk=row.pk).update(name=_stand_in(action, row))
    else:
        source.rows.filter(pk__in=[row.pk for row in rows]).update(**{source.field: HIDDEN})
    _stop_spreading(source, keys)
    _announce(source, keys)


def _stand_in(action: StaffAction, entrant: Entrant) -> str:
    """The same for one name in each event, so that a series' points still add up."""
    mark = salted_hmac("antsite.hidden", f"{action.pk} {folded(entrant.name)}", algorithm="sha256")
    name = f"[hidden {mark.hexdigest()[:6]}]"
    is_taken = Entrant.objects.filter(tournament=entrant.tournament_id, name=name).exists()
    return f"[hidden {mark.hexdigest()[:6]}{entrant.pk}]" if is_taken else name


def _stop_spreading(source: Source, keys: Sequence[Any]) -> None:
    """Nobody needs an alert for what they can no longer read."""
    if source.model is Announcement:
        source.rows.filter(pk__in=keys).update(told_up_to=None)
        ClubMessage.objects.filter(announcement__in=keys).delete()
        notices = Notice.objects.filter(announcement__in=keys)
    elif source.model is LogEntry:
        notices = Notice.objects.filter(log_entry__in=keys, log_entry__kind=LogKind.MESSAGE)
    elif source.model is Tournament and source.field == "name":
        notices = Notice.objects.filter(log_entry__tournament__in=keys, kind=NoticeKind.INVITATION)
    elif source.model is Club and source.field == "name":
        notices = Notice.objects.filter(club__in=keys, club_news=ClubNews.INVITED)
    else:
        return
    notices.filter(is_read=False).update(is_read=True, email_due_at=None, push_due_at=None)


def _restore_some(undoing: StaffAction) -> bool:
    """Whether there was any. Text that has been rewritten since stays as it is."""
    left = HiddenText.objects.filter(action=undoing.undoes_id).order_by("pk")
    if (first := left.first()) is None:
        return False
    source = SOURCES[first.source]
    batch = {each.row: each for each in left.filter(source=source.key)[: source.batch]}
    # Rewritten and hidden again: that is a later action's to undo.
    later = HiddenText.objects.filter(source=source.key, row__in=batch)
    later = later.filter(action__gt=undoing.undoes_id)
    keys = list(batch.keys() - set(later.values_list("row", flat=True)))
    for row in _locked(source, keys).filter(source.is_hidden):
        _put_back(Text(source, row), batch[str(row.pk)].original)
    left.filter(source=source.key, row__in=batch).delete()
    _announce(source, keys)
    return True


def _put_back(text: Text, original: str) -> None:
    source, row = text
    if isinstance(row, Entrant) and row.tournament.entrants.filter(name=original).exists():
        return
    source.rows.filter(pk=row.pk).update(**{source.field: original})
    # Events made meanwhile copied the stand-in.
    events = events_made_by(row)
    if source.field == "name":
        named = events.filter(name__startswith=HIDDEN).exclude(name=HIDDEN)
        named.update(name=Left(Replace("name", Value(HIDDEN), Value(original)), MAX_NAME))
    elif ids := list(events.filter(description=HIDDEN).values_list("pk", flat=True)):
        logged = HiddenText.objects.filter(source="tournament.description", row__in=ids)
        events.filter(pk__in=ids).exclude(pk__in=logged.values("row")).update(description=original)


def _locked(source: Source, keys: Sequence[Any]) -> QuerySet[Any]:
    """Their tournaments come first, since that lock is what guards an event's parts."""
    list(_events_of(source, keys).select_for_update(no_key=True).order_by("id").values_list("id"))
    return source.rows.filter(pk__in=keys).select_for_update(no_key=True).order_by("pk")


def _events_of(source: Source, keys: Sequence[Any]) -> QuerySet[Tournament]:
    if source.model in (LogEntry, Entrant):
        keys = list(source.rows.filter(pk__in=keys).values_list("tournament", flat=True))
    elif source.model is not Tournament:
        keys = []
    return Tournament.objects.filter(pk__in=keys)


def _announce(source: Source, keys: Sequence[Any]) -> None:
    """New versions, for open pages, calendars and a series' cached points."""
    if source.model is Series:
        source.rows.filter(pk__in=keys).update(version=F("version") + 1)
    events = _events_of(source, keys)
    events.update(version=F("version") + 1)
    events.exclude(started_at=None).update(needs_scoring=True)
    for event in events.values_list("id", "version"):
        transaction.on_commit(partial(broadcast_tournament, *event), robust=True)
