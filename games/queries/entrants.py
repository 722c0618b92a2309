"""Finding a tournament's entrants by name."""

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from games.errors import NotFound
from games.models import Entrant, EntryState, Tournament
from games.queries.players import player_named
from games.rosters.names import folded


def entrant_by_name(tournament: Tournament, name: str) -> Entrant | None:
    """Among those with no account."""
    wanted, named = folded(name), tournament.entrants.filter(user=None)
    found = [pk for pk, each in named.values_list("pk", "name") if folded(each) == wanted]
    return named.filter(pk__in=found).first()


def entrant_called(tournament: Tournament, name: str) -> Entrant:
    """With an account or without. An invitation does not count."""
    if named := entrant_by_name(tournament, name):
        return named
    entries = tournament.entrants.exclude(state=EntryState.INVITED).filter(is_hidden=False)
    if entrant := entries.filter(user=player_named(name)).first():
        return entrant
    raise NotFound(gettext("That player has not entered this tournament."))


def names_in_use(tournament: Tournament) -> dict[str, str]:
    """Each by its folded form. An account that is only invited holds no name."""
    listed = Q(user=None) | Q(state=EntryState.ENTERED) | Q(seed__isnull=False)
    names = tournament.entrants.filter(listed).values_list(Coalesce("user__username", "name"))
    return {folded(name): name for (name,) in names}
