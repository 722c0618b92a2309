"""Deleting an account, which first takes it out of its clubs, matches and tournaments."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib.admin.models import LogEntry
from django.db import OperationalError, connection, transaction
from django.db.models import Q
from django.utils.translation import gettext
from oauth2_provider.models import Application

from accounts.models import Relation, User
from games.actions.batches import batches_of, giving_way
from games.actions.clubs.departure import leave_clubs
from games.actions.integrations.credentials import bots_of, revoke_apps
from games.actions.leagues.signing_up import close_leagues_of
from games.actions.limits import PASSWORD_TRIES
from games.actions.matches.invitations import remove_from_table
from games.actions.matches.resign import resign
from games.actions.notices.mail_queue import mail_waiting_for
from games.actions.series.settings import end_series_of
from games.actions.tournaments.directing import call_off, resume
from games.actions.tournaments.standings import rescore_events_of
from games.actions.tournaments.store import save
from games.core.registry import GAMES
from games.errors import Forbidden, Invalid
from games.models import (
    Closure,
    Delivery,
    EntryState,
    Feed,
    LogKind,
    Match,
    Measure,
    Presence,
    Status,
    Tournament,
    Vacation,
)
from games.models import LogEntry as EventLogEntry
from games.outbound.broadcast import browsers_group, close_sockets
from games.queries.lists import awaiting, played_by
from games.queries.match import load_match
from games.queries.tournaments import involving, load_tournament

_TRIES = 40
_LOCK_NOT_AVAILABLE, _DEADLOCK = "55P03", "40P01"


def delete_account(user: User, username: str, password: str, now: datetime) -> None:
    if user.owner_id:
        raise Forbidden(gettext("Only its owner can delete a bot."))
    if username.strip().lower() != user.username.lower():
        raise Invalid.field("username", gettext("To confirm, type your own name."))
    if user.has_usable_password():
        PASSWORD_TRIES.spend(user, now)
        if not user.check_password(password):
            raise Invalid.field("password", gettext("That is not your password."))
    for account in (*bots_of(user), user):
        close_account(account, now)


def close_account(user: User, now: datetime) -> None:
    """Uses several transactions, since a single one could not keep to the usual lock order.

    If it is cut short the account is still there, to be deleted again.
    """
    end_series_of(user, now)
    close_leagues_of(user, now)
    leave_clubs(user, now)
    leave_tournaments(user, now)
    leave_tables(user, now, Status.OPEN, Status.ACTIVE)
    deliveries = Delivery.objects.filter(webhook__user=user)
    invited = user.invited_addresses
    written = user.messages, user.notes, user.hidden_texts
    for many in (deliveries, invited, user.events, user.notices, *written):
        while many.exists():
            for batch in batches_of(many.all()):
                _retry_when_locked(batch.delete)
    _retry_when_locked(lambda: _forget(user, now))
    transaction.on_commit(lambda: close_sockets(browsers_group(user.pk)), robust=True)
    rescore_events_of(user)
    # A request of theirs may have taken a seat meanwhile.
    leave_clubs(user, now)
    leave_tournaments(user, now)
    leave_tables(user, now, Status.OPEN, Status.ACTIVE)


def _retry_when_locked(work: Callable[[], object]) -> None:
    """Runs a transaction that deletes many rows, which PostgreSQL locks in no fixed order.

    If it waits for a lock, it rolls back and retries well before PostgreSQL's deadlock check
    (one second), so that the check never fails somebody else's request.
    """
    for tries_left in reversed(range(_TRIES)):
        try:
            with giving_way():
                if connection.vendor == "postgresql":
                    with connection.cursor() as cursor:
                        cursor.execute("SET LOCAL lock_timeout = '200ms'")
                work()
                return
        except OperationalError as error:
            state = getattr(error.__cause__, "sqlstate", None)
            if state not in (_LOCK_NOT_AVAILABLE, _DEADLOCK) or not tries_left:
                raise
            time.sleep(0.05)


def leave_tables(user: User, now: datetime, *statuses: Status) -> None:
    """Uses one transaction for each match, with the same locks and lock order as a turn."""
    matches = Match.objects.filter(played_by(user) | awaiting(user), status__in=statuses)
    for match_id in matches.order_by("id").values_list("id", flat=True):
        with giving_way():
            loaded = load_match(match_id, lock=True)
            if loaded.match.status == Status.OPEN:
                remove_from_table(loaded, user, Closure.DECLINED, now)
            elif loaded.match.status in statuses:
                with suppress(Forbidden):  # a player who has finished may be unable to resign
                    resign(match_id, user.pk, now)


def _forget(user: User, now: datetime) -> None:
    """Seats, turns and ratings stay, since other players' histories rest on them."""
    # Lock in the usual order: the player before their vacation, and a feed before its events.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    revoke_apps(user)
    personal = [
        Vacation.objects.filter(user=user),
        Application.objects.filter(user=user),
        user.webhooks.all(),
        Feed.objects.filter(user=user),
        Presence.objects.filter(user=user),
        user.events.all(),
        user.tokens.all(),
        user.notices.all(),
        user.notes.all(),
        user.messages.all(),
        user.former_names.all(),
        user.hidden_texts.all(),
        user.push_devices.all(),
        user.invitations.all(),
        user.signups.all(),
        Relation.objects.filter(Q(user=user) | Q(other=user)),
        mail_waiting_for(user),
        EmailAddress.objects.filter(user=user),
        Authenticator.objects.filter(user=user),
        UserSession.objects.filter(user=user),
    ]
    for rows in personal:
        rows.delete()
    for game in GAMES.values():
        game.forget_player(user)
    user.staff_actions.filter(kind=Measure.RENAME).update(facts={})
    user.groups.clear()
    user.user_permissions.clear()
    # A blank row under the same id. Nobody can register its name, which holds a space.
    nobody = User(pk=user.pk, username=f"Former player {user.pk}", is_bot=user.is_bot)
    nobody.is_active, nobody.deleted_at, nobody.date_joined = False, now, now
    nobody.owner_id = user.owner_id  # so that a new bot does not count as a new opponent
    nobody.trust = user.trust  # or leaving would release what was held back
    nobody.set_unusable_password()
    nobody.save(force_update=True)
    staff_log = LogEntry.objects.filter(content_type__model="user", object_id=str(user.pk))
    staff_log.update(object_repr=nobody.username)


def leave_tournaments(user: User, now: datetime) -> None:
    """A tournament that they direct carries on, or is cancelled if only they could start it."""
    user.entries.filter(is_hidden=True).delete()  # first, so that no new version reveals them
    running = Tournament.objects.filter(involving(user), ended_at=None)
    for tournament_id in running.values_list("id", flat=True):
        with giving_way():
            tournament = load_tournament(tournament_id, lock=True)
            entry = tournament.entrants.filter(user=user)
            entry.filter(seed=None).delete()
            if tournament.is_over:
                continue
            entry.filter(state=EntryState.ENTERED).update(state=EntryState.WITHDRAWN)
            save(tournament)
            if tournament.director_id != user.pk or tournament.club_id:
                continue
            if (tournament.started_at or tournament.starts_at) and not tournament.in_person:
                resume(tournament.id, user, now)
            else:
                call_off(tournament, now)
    user.entries.filter(seed=None).delete()
    written = Q(subject=user) | Q(subject=None, tournament__in=user.directed.all())
    for message in EventLogEntry.objects.filter(written, kind=LogKind.MESSAGE):
        message.delete()  # with up to a thousand notices
