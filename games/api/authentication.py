from django.utils.translation import gettext
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import User
from accounts.tokens import Access, bearer_secret, digest, redeem_ticket
from games.actions.players.access import access_for
from games.queries.staff_log import suspension_of
from games.serializers.staff_actions import staff_action_text


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Access] | None:
        secret = bearer_secret(request.META.get("HTTP_AUTHORIZATION", ""))
        if secret is None:
            return None
        if access := access_for(digest(secret)):
            return access.user, access
        if user := User.objects.filter(tokens__digest=digest(secret), is_active=False).first():
            action = suspension_of(user)
            told = staff_action_text(action, user) if action else ""
            raise AuthenticationFailed(told or gettext("Staff have suspended your account."))
        detail = gettext("That token is not valid. It may have expired or been revoked.")
        raise AuthenticationFailed(detail)

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TicketAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Access] | None:
        if (ticket := request.query_params.get("ticket")) is None:
            return None
        if access := access_for(redeem_ticket(ticket) or ""):
            return access.user, access
        raise AuthenticationFailed(gettext("That ticket has expired or been used. Get a new one."))
