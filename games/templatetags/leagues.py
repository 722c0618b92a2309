from django import template

from accounts.requests import viewer
from games.models import Club, League
from games.queries.leagues import leagues_for
from games.serializers.league_words import league_rows

register = template.Library()


@register.simple_tag(takes_context=True)
def leagues_of(context: template.Context, club: Club) -> list[tuple[League, str]]:
    return league_rows(leagues_for(viewer(context["request"])).filter(club=club, closed_at=None))
