from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, gettext_lazy

from games.actions.staff.rulings import annul_match
from games.admin.base import ActionsOnly, WithText, unconfirmed
from games.models import Match, Message
from games.serializers.wording import names


@admin.register(Match)
class MatchAdmin(ActionsOnly):
    fields = list_display = ("id", "players", "game", "status", "rated", "ended_by", "created_at")
    list_filter = ["game", "status", "rated"]
    search_fields = ["=id", "=seats__user__username"]
    ordering = ["-created_at"]
    actions = ["annul"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.prefetch_related("seats__user")

    def players(self, match: Match) -> str:
        return names(seat.user for seat in match.seats.all())

    @admin.action(description=gettext_lazy("Annul"), permissions=["act"])
    def annul(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse | None:
        question = gettext("Annul these matches for good?")
        listed = (f"{match}: {self.players(match)}" for match in matches)
        if asking := unconfirmed(self, request, question, listed):
            return asking
        self.for_each(request, matches, annul_match)
        return None


@admin.register(Message)
class MessageAdmin(WithText):
    fields = list_display = ("at", "author", "text", "room", "match")
    search_fields = ["=match__id", "=author__username"]
    ordering = ["-id"]
    actions = ["hide_text"]
