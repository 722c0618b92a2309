"""How the site's pages show each game without naming any."""

from contextlib import suppress
from typing import Any

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from games.core.game_type import GameType
from games.core.registry import GAMES
from games.queries.free_text import is_held
from games.serializers.wording import all_game_labels

register = template.Library()


@register.simple_tag
def installed_games() -> list[GameType[Any]]:
    return list(GAMES.values())


@register.simple_tag
def game_labels() -> str:
    return all_game_labels()


@register.filter
def rules_url(game: GameType[Any]) -> str:
    return reverse(f"{game.name}:rules")


register.filter("is_held", is_held)


@register.simple_tag(takes_context=True)
def game_parts(context: template.Context, part: str, only: str = "") -> SafeString:
    """Includes `GAME/parts/PART.html` for each game that has it, or for `only` that one."""
    assert context.template is not None
    found = []
    for name in [only] if only else GAMES:
        with suppress(template.TemplateDoesNotExist):
            found.append(context.template.engine.get_template(f"{name}/parts/{part}.html"))
    return mark_safe("".join(each.render(context) for each in found))
