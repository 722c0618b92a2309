"""Writing in a match's chat, or in one's own notes on it."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import RelationKind, User
from accounts.relations import blockers_of, related
from games.actions.limits import MESSAGES
from games.actions.locks import lock_name
from games.actions.user_text import one_line
from games.core.phrases import PHRASES
from games.errors import Forbidden, Invalid
from games.models import Message, Note, Room
from games.models.chat import MAX_MESSAGE
from games.outbound.broadcast import broadcast_chat
from games.queries.chat import room_of, takes_phrases_only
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
    if takes_phrases_only(loaded, author):
        raise Forbidden(gettext("This chat takes set phrases only."))
    is_held = holds_chat(author, loaded.match, room, text)
    return _post(loaded, room, author, now, text=text, is_held=is_held)


@transaction.atomic
def say_phrase(match_id: str, author: User, phrase: str, now: datetime) -> Message:
    loaded, (_, text) = load_match(match_id), PHRASES[phrase]
    room = room_of(loaded, author)
    _check_may_write(loaded, room, author)
    check_may_write(author, TextKind.PHRASE, text)
    return _post(loaded, room, author, now, text=text, phrase=phrase)


def _post(loaded: LoadedMatch, room: Room, author: User, now: datetime, **said: object) -> Message:
    MESSAGES.spend(author, now)
    lock_name(f"chat in {loaded.match.id}")  # so that messages commit in the order of their ids
    message = Message.objects.create(match=loaded.match, room=room, author=author, at=now, **said)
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
