"""Telling a suspended player why, since they can no longer open their inbox."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from accounts.adapter import TURNED_AWAY
from accounts.models import User
from games.queries.staff_log import suspension_of
from games.serializers.staff_actions import staff_action_text


def suspended_in(request: HttpRequest) -> User | None:
    """Whoever was signed in here when they were suspended. Call it for a visitor."""
    session = getattr(request, "session", {})
    if SESSION_KEY not in session:
        return None
    user = User.objects.filter(pk=session[SESSION_KEY], is_active=False, deleted_at=None).first()
    proof = session.get(HASH_SESSION_KEY, "")
    return user if user and constant_time_compare(proof, user.get_session_auth_hash()) else None


@never_cache
def suspended(request: HttpRequest) -> HttpResponse:
    user = User.objects.filter(pk=request.session.pop(TURNED_AWAY, None)).first()
    user = user or suspended_in(request)
    action = user and suspension_of(user)
    told = staff_action_text(action, action.subject) if action else ""
    return render(request, "account/account_inactive.html", {"told": told})
