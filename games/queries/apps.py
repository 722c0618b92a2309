"""The apps that a player has let in."""

from oauth2_provider.models import AccessToken, Application

from accounts.models import User
from accounts.scopes import Scope


def authorised_apps(user: User) -> list[tuple[Application, list[str]]]:
    """Each with the scopes that it holds. An expired token counts, since it can be refreshed."""
    held: dict[Application, set[str]] = {}
    for token in AccessToken.objects.filter(user=user).select_related("application").order_by("pk"):
        held.setdefault(token.application, set()).update(token.scope.split())
    return [(app, [s for s in Scope.values if s in scopes]) for app, scopes in held.items()]
