"""The tabs of a tournament's page. Each shows one page of a large event."""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.requests import viewer
from games.models import Format
from games.pages.tournaments import charts
from games.queries.ratings import skills_at
from games.queries.tournaments import LoadedTournament, log_for
from games.serializers.tournament_log import log_entry_text

_ROWS, _TABLES, _OPENING_TABLES, _LOG_LINES = 50, 24, 32, 50


class Part(NamedTuple):
    """One page of a list."""

    start: int
    stop: int
    total: int
    number: int
    pages: Sequence[int | str]  # those to link to, with ellipses between
    own: int | None  # the viewer's page, if it is another


def tab_context(request: HttpRequest, loaded: LoadedTournament) -> dict[str, Any]:
    tabs = {"standings": gettext("Standings") if loaded.rounds else gettext("Entrants")}
    if loaded.tournament.format == Format.KNOCKOUT and loaded.size > 1:
        bracket = {"bracket": gettext("Bracket")}
        tabs = bracket | tabs if loaded.rounds else tabs | bracket
    if loaded.rounds:
        tabs |= {"pairings": gettext("Pairings"), "crosstable": gettext("Crosstable")}
    tabs["log"] = gettext("Log")
    tab = request.GET.get("tab", "")
    tab = tab if tab in tabs else next(iter(tabs))
    part, content = _TABS[tab](request, loaded)
    return {"tabs": tabs.items(), "tab": tab, "part": part, "content": content}


def page_part(request: HttpRequest, count: int, size: int, own_index: int | None = None) -> Part:
    paginator = Paginator(range(count), size)
    number = paginator.get_page(request.GET.get("page")).number
    own = None if own_index is None else own_index // size + 1
    pages = list(paginator.get_elided_page_range(number, on_each_side=1, on_ends=1))
    stop = min(number * size, count)
    return Part((number - 1) * size, stop, count, number, pages, None if own == number else own)


def _part_of_standings(request: HttpRequest, loaded: LoadedTournament) -> Part:
    order, user_id = loaded.sheet.entrants, request.user.pk
    return page_part(request, len(order), _ROWS, order.index(user_id) if user_id in order else None)


def _standings(request: HttpRequest, loaded: LoadedTournament) -> tuple[Part, object]:
    part = _part_of_standings(request, loaded)
    lines = loaded.sheet.lines(part.start, part.stop)
    entrants = loaded.entrants(line.entrant for line in lines)
    skills = {} if loaded.rounds else skills_at(loaded.tournament.game, entrants)
    return part, [
        {"number": number, "standing": line, "entrant": entrant, "skill": skills.get(line.entrant)}
        for number, line in enumerate(lines, part.start + 1)
        if (entrant := entrants.get(line.entrant))
    ]


def _crosstable(request: HttpRequest, loaded: LoadedTournament) -> tuple[Part, object]:
    part = _part_of_standings(request, loaded)
    return part, charts.crosstable(loaded, part.start, part.stop)


def _bracket(request: HttpRequest, loaded: LoadedTournament) -> tuple[Part, object]:
    opening = next(iter(loaded.sheet.bracket or ()), ())
    user_id = request.user.pk or 0
    own = next((index for index, slot in enumerate(opening) if user_id in slot.players), None)
    part = page_part(request, len(opening), _OPENING_TABLES, own)
    return part, charts.bracket(loaded, part.start, part.stop)


def _pairings(request: HttpRequest, loaded: LoadedTournament) -> tuple[Part, object]:
    latest = loaded.rounds[0 if loaded.tournament.all_at_once else -1]
    wanted = request.GET.get("round", "")
    round_ = next((each for each in loaded.rounds if str(each.number) == wanted), latest)
    own = loaded.table_of(request.user.pk, round_)
    part = page_part(request, round_.tables.count(), _TABLES, own.number - 1 if own else None)
    tables = list(round_.tables.filter(number__gt=part.start, number__lte=part.stop))
    byes = round_.byes if part.stop == part.total else []
    entrants = loaded.entrants([*byes, *(player for table in tables for player in table.players)])
    seated = [
        (table, list(zip(users, table.places or repeat(None), strict=False)))
        for table in tables
        for users in [[entrants[player].player for player in table.players]]
    ]
    return part, {"round": round_, "tables": seated, "byes": [entrants[e].player for e in byes]}


def _log(request: HttpRequest, loaded: LoadedTournament) -> tuple[Part, object]:
    log = log_for(loaded.tournament, viewer(request)).order_by("-pk")
    part = page_part(request, log.count(), _LOG_LINES)
    return part, [(each.at, log_entry_text(each)) for each in log[part.start : part.stop]]


_TABS: dict[str, Callable[[HttpRequest, LoadedTournament], tuple[Part, object]]] = {
    "standings": _standings,
    "bracket": _bracket,
    "crosstable": _crosstable,
    "pairings": _pairings,
    "log": _log,
}
