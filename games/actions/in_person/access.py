from django.utils.translation import gettext

from accounts.models import User
from games.actions.tournaments.directing import load_as_director
from games.errors import Invalid
from games.models import Tournament


def load_in_person(tournament_id: str, user: User) -> Tournament:
    """Locked, for one who may direct it."""
    tournament = load_as_director(tournament_id, user)
    if not tournament.in_person:
        raise Invalid(gettext("That is only for a tournament that is played in person."))
    return tournament
