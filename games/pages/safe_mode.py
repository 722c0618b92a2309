"""The page on which a parent turns safe mode on or off, and sees whom the child knows."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.models import RelationKind, User
from accounts.relations import related
from accounts.requests import signed_in
from games.queries.clubs import clubs_of
from games.queries.strangers import friend_ids, safe_clubs_holding


@login_required
@never_cache
def safe_mode(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    followed = related(user, RelationKind.FOLLOW).order_by("username")
    friends: list[User] = list(followed.filter(pk__in=friend_ids(user.pk)))
    context = {
        "friends": friends,
        "awaited": followed.exclude(pk__in=friend_ids(user.pk)),
        "clubs": clubs_of(user, user),
        "holding": safe_clubs_holding(user),
    }
    return render(request, "accounts/safe_mode.html", context)
