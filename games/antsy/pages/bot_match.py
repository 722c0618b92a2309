"""Choosing one of the site's Antsy bots, and sitting down with it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from games.actions.matches.create import NewMatch
from games.antsy import NAME
from games.errors import Problem
from games.pages import table_forms

DESCRIPTIONS = {
    "easy": gettext_lazy("Builds its own colony and starts no attacks. Good for a first match."),
    "medium": gettext_lazy("Builds, and attacks whoever is ahead. It thinks one turn at a time."),
    "hard": gettext_lazy("Attacks too, and looks ahead to your reply and its own next turn."),
}
_PICTURES = {"easy": "three_way", "medium": "poison", "hard": "queens_chamber"}


class BotMatchForm(table_forms.NicknameForm):
    level = forms.ChoiceField(choices=[(level, level) for level in DESCRIPTIONS], required=False)


@never_cache
def play_bot(request: HttpRequest) -> HttpResponse:
    form = BotMatchForm(request)
    if form.is_valid():
        try:
            form.player()
            terms = NewMatch(NAME, bots=[form.cleaned_data["level"] or "easy"], turn_seconds=None)
            return table_forms.open_from_page(request, terms)
        except Problem as problem:
            table_forms.show_problem(form, problem)
    levels = [
        (level, *table_forms.BOT_LABELS[level], description, _PICTURES[level])
        for level, description in DESCRIPTIONS.items()
    ]
    return render(request, "antsy/bot_match.html", {"form": form, "levels": levels})
