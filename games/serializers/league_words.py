"""A league's terms and a player's prospects, in words."""

from django.db.models import QuerySet
from django.utils.translation import gettext

from games.models import League
from games.queries.leagues import DivisionTable, Prospects
from games.serializers.wording import clock, points

_LISTED = 50


def headline(league: League) -> str:
    game = league.get_game_display()
    terms = [
        gettext("Rated %(game)s") % {"game": game} if league.rated else game,
        gettext("divisions of %(size)s") % {"size": league.division_size},
        clock(league.turn_seconds, league.bank_seconds),
    ]
    return " · ".join(terms)


def league_rows(leagues: QuerySet[League]) -> list[tuple[League, str]]:
    return [(each, headline(each)) for each in leagues.order_by("-created_at")[:_LISTED]]


def needs(table: DivisionTable, prospects: Prospects) -> list[str]:
    division, said = table.division, []
    if division.up:
        said.append(_to_go_up(prospects))
    if division.down and not (division.up and prospects.points_to_go_up == 0):
        said.append(_to_stay_up(prospects.points_to_stay_up))
    return said


def _to_go_up(prospects: Prospects) -> str:
    if not prospects.can_go_up:
        return gettext("Promotion is out of reach, unless players above you leave.")
    if (needed := prospects.points_to_go_up) is None:
        return gettext("Promotion now depends on other results too.")
    if needed == 0:
        return gettext("You are sure to go up.")
    return gettext("To be sure of going up, score %(points)s more.") % {"points": points(needed)}


def _to_stay_up(needed: float | None) -> str:
    if needed is None:
        return gettext("Your own results can no longer make sure that you stay up.")
    if needed == 0:
        return gettext("You are safe from going down.")
    return gettext("To be sure of staying up, score %(points)s more.") % {"points": points(needed)}
