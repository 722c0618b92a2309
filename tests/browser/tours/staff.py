"""Each page of each model in the admin."""

import json

from django.contrib.admin import site
from django.urls import reverse

# A row for each list that the other tours leave empty, and then an id from every list.
FILL = """
import json
from django.contrib import admin
from django.utils import timezone

seat = Seat.objects.first()
FairPlayFlag.objects.create(seat=seat, reason="too_fast", made_unrated=False, at=timezone.now())
Authenticator.objects.create(user=User.objects.get(username="cy"), type="totp", data={})
now = timezone.now()
Banner.objects.create(text="A new cup", ends_at=now + timezone.timedelta(hours=1))
Backup.objects.create(pk=1, file="a.gz", started_at=now, renewed_at=now, ended_at=now, size=1)
SignupCode.objects.create(note="Club"), Group.objects.get_or_create(name="Helpers")
al, bo = User.objects.get(username="al"), User.objects.get(username="bo")
StaffAction.objects.create(kind="mute", by=al, subject=bo, at=timezone.now(), until=timezone.now())
Identity.objects.create(), LegalPage.objects.create(kind="terms", text="Be kind.")
print(json.dumps({m._meta.label: m.objects.first().pk for m in admin.site._registry}, default=str))
"""


def admin(tour):
    tour.cy.post("/reports", {"player": "bo", "reason": "spam"}, 201)
    tour.cy.post("/me/apps", {"name": "Ants", "redirect_uris": ["http://127.0.0.1/"]}, 201)
    ids = json.loads(tour.site.shell(FILL).splitlines()[-1])
    tour.become(tour.al)
    tour.stops("/admin/", "/admin/games/", "/admin/health/")
    tour.stops(f"/admin/accounts/user/{tour.bo.get('/me')['id']}/moderate/")
    tour.stops("/admin/password_change/", "/admin/password_change/done/")
    for model in site._registry:
        for view in ("changelist", "add", "change", "history", "delete"):
            route = f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}"
            args = [] if view in ("changelist", "add") else [ids[model._meta.label]]
            if (status := tour.page.goto(reverse(route, args=args)).status) == 403:
                tour.forbidden.add(route)  # even to a superuser
            else:
                assert status == 200, route
                tour.look(route)
    tour.page.goto("/admin/games/match/")
    tour.page.locator(".action-select").first.check()
    tour.page.locator("[name=action]").select_option("annul")
    tour.me.press("[name=index]")
    tour.look("Confirming an action", "[name=confirmed]")
