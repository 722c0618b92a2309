"""A match's chat, and private notes on it."""

from typing import Annotated

from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.requests import signed_in, viewer
from accounts.scopes import Scope
from games.actions.matches.chat import keep_note, say, say_phrase
from games.api.base import Endpoint, OwnEndpoint
from games.api.fields import MAX_ID, Body, Input, Text, Word
from games.api.paging import listed
from games.api.schema.answers import answers, list_of
from games.core.phrases import PHRASES
from games.core.shapes import doc
from games.errors import Invalid
from games.models.chat import MAX_MESSAGE, MAX_NOTE
from games.queries.chat import held_from, readable, room_of, takes_phrases_only
from games.queries.match import load_match
from games.serializers.match import UserJson, user_json
from games.serializers.players import MessageJson, NoteJson, RoomName, message_json

CHAT_PAGE = 200
_HELD_FROM = Annotated[list[UserJson], doc("New players here, whom you must follow to read.")]
_CHAT = list_of("Chat", MessageJson, room=RoomName, phrases_only=bool, held_from=_HELD_FROM)


class ChatFilter(Input):
    after = serializers.IntegerField(
        min_value=0, max_value=MAX_ID, default=0, help_text="Only messages with a greater `id`."
    )


class NewMessage(Body):
    text = Text(
        allow_blank=True, default="", help_text=f"One line of up to {MAX_MESSAGE} characters."
    )
    phrase = Word(list(PHRASES), required=False, help_text="A set phrase, in place of `text`.")


class NewNote(Body):
    text = Text(max_length=MAX_NOTE, allow_blank=True, trim_whitespace=False)


class Chat(Endpoint):
    scope = Scope.SOCIAL

    @extend_schema(operation_id="read_chat", parameters=[ChatFilter], responses=answers(_CHAT))
    def get(self, request: Request, id: str) -> Response:
        """Your room's messages, oldest first. Players have one room and spectators another."""
        after = ChatFilter.read(request.query_params)["after"]
        loaded, reader = load_match(id), viewer(request)
        page = list(readable(loaded, reader).filter(pk__gt=after).order_by("pk")[:CHAT_PAGE])
        following = None
        if len(page) == CHAT_PAGE:
            following = replace_query_param(request.build_absolute_uri(), "after", page[-1].pk)
        about = {
            "room": room_of(loaded, reader),
            "phrases_only": takes_phrases_only(loaded, reader),
            "held_from": [user_json(each) for each in held_from(loaded, reader)],
        }
        return listed(map(message_json, page), following, **about)

    @extend_schema(operation_id="say", request=NewMessage, responses=answers(MessageJson, 201))
    def post(self, request: Request, id: str) -> Response:
        """Writes in your room. Where it is `phrases_only`, `text` is refused."""
        sent, author, now = NewMessage.read(request.data), signed_in(request), timezone.now()
        if "phrase" not in sent:
            return Response(message_json(say(id, author, sent["text"], now)), 201)
        if sent["text"]:
            raise Invalid.field("text", gettext("Send a text or a phrase, not both."))
        return Response(message_json(say_phrase(id, author, sent["phrase"], now)), 201)


@extend_schema(responses=answers(NoteJson))
class Note(OwnEndpoint):
    scope = Scope.PLAY

    @extend_schema(operation_id="get_note")
    def get(self, request: Request, id: str) -> Response:
        """Your private note on this match."""
        note = signed_in(request).notes.filter(match=load_match(id).match).first()
        return Response(NoteJson(text=note.text if note else ""))

    @extend_schema(operation_id="keep_note", request=NewNote)
    def put(self, request: Request, id: str) -> Response:
        """Replaces it. Only a match's players can keep one."""
        note = NewNote.read(request.data)
        keep_note(id, signed_in(request), note["text"])
        return Response(note)
