"""Writing in a match's chat, or in one's own notes on it."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import RelationKind, User
from accounts.relations import blockers_of, related
from games.actions.limits import MESSAGES
from games.actions.locks import lock_name
from games.actions.user_text import one_line
from games.errors import Forbidden, Invalid
from games.models import Message, Note, Room
from games.models.chat import MAX_MESSAGE
from games.outbound.broadcast import broadcast_chat
from games.queries.chat import room_of
from games.queries.free_text import (
    TextKind,
    check_may_write,
    holds_chat,
)
from games.queries.match import LoadedMatch, load_match


@transaction.atomic
def say(match_id: str, author: User, typed: str, now: datetime) -> Message:
    loaded = load_match(match_id)
    text = one_line(typed)
    if not text:
        raise Invalid.field("text", gettext("Write something first."))
    if len(text) > MAX_MESSAGE:
        detail = gettext("A message has at most %(most)s characters. This one has %(count)s.")
        raise Invalid.field("text", detail % {"most": MAX_MESSAGE, "count": len(text)})
    room = room_of(loaded, author)
    _check_may_write(loaded, room, author)
    check_may_write(author, TextKind.CHAT, text)
    MESSAGES.spend(author, now)
    lock_name(f"chat in {match_id}")  # so that messages commit in the order of their ids
    is_held = holds_chat(author, loaded.match, room, text)
    message = Message.objects.create(
        match=loaded.match, room=room, author=author, text=text, at=now, is_held=is_held
    )
    transaction.on_commit(lambda: broadcast_chat(loaded, room), robust=True)
    return message


def keep_note(match_id: str, user: User, text: str) -> None:
    loaded = load_match(match_id)
    loaded.own_seat(user.pk)
    if text.strip():
        Note.objects.update_or_create(user=user, match=loaded.match, defaults={"text": text})
    else:
        user.notes.filter(match=loaded.match).delete()


def _check_may_write(loaded: LoadedMatch, room: Room, author: User) -> None:
    if room == Room.SPECTATORS and author.is_guest:
        raise Forbidden(gettext("Sign up to chat as a spectator."))
    others = {seat.user_id for seat in loaded.seats if not seat.bot_level} - {author.pk}
    blocked = related(author, RelationKind.BLOCK).filter(pk__in=others)
    has_no_listener = room == Room.PLAYERS and others and blocked.count() == len(others)
    if has_no_listener or blockers_of(author).filter(pk__in=others).exists():
        raise Forbidden(gettext("You cannot chat at this table."))
