from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.requests import viewer
from games.actions.players.trust import refresh_trust
from games.queries import trust
from games.serializers.trust import trust_json
from games.serializers.wording import span


@never_cache
def newcomers(request: HttpRequest) -> HttpResponse:
    """What is held back from strangers, and how near the reader is to the end of that."""
    now = timezone.now()
    context: dict[str, object] = {
        "rules": trust,
        "address_age": span(trust.AGE_WITH_ADDRESS),
        "play_age": span(trust.AGE_WITH_PLAY),
        "has_mail": not settings.HAS_NO_MAIL_SERVER,
    }
    if user := viewer(request):
        context["own"], age = trust_json(refresh_trust(user, now)), now - user.date_joined
        waits = {"address_wait": trust.AGE_WITH_ADDRESS, "play_wait": trust.AGE_WITH_PLAY}
        context |= {name: span(wait - age) for name, wait in waits.items() if wait > age}
    return render(request, "games/newcomers.html", context)
