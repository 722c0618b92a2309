from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.pages.stored_data import stored_data
from venue.legal import legal_page
from venue.models import LegalKind


@never_cache
def page(request: HttpRequest, kind: LegalKind) -> HttpResponse:
    # Beside the staff's text and not in it, so that it stays true after an upgrade.
    stored = stored_data() if kind == LegalKind.PRIVACY else []
    context = {"page": legal_page(kind), "stored": stored, "kinds": LegalKind.choices}
    return render(request, "venue/legal.html", context)
