from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import DateTimeField
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, ngettext

from games.queries.races import is_stop_known_everywhere, races_under_way
from venue.banners import stop_until
from venue.models import Banner


class BannerForm(forms.ModelForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "ends_at" in self.fields:
            zone = {"zone": timezone.get_current_timezone_name()}
            self.fields["ends_at"].help_text = gettext("These times are in %(zone)s.") % zone

    def clean(self) -> dict[str, Any]:
        data, now = self.cleaned_data, timezone.now()
        if not self.instance.pk and data.get("ends_at", now) < now:
            self.add_error("ends_at", gettext("That has passed."))
        has_begun = self.instance.stops_at and self.instance.stops_at <= now
        if not has_begun and (stops_at := data.get("stops_at")):
            data["stops_at"] = max(stops_at, now)  # no process can have heard of it sooner
        return data


@admin.register(Banner)
class BannerAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = BannerForm
    fields = ["text", "starts_at", "stops_at", "ends_at"]
    list_display = ["__str__", "state", "starts_at", "stops_at", "ends_at"]
    ordering = ["-ends_at"]
    # Django's own pair of boxes has no labels for a screen reader.
    formfield_overrides = {
        DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        }
    }

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        now, context = timezone.now(), {}
        if stop_until(now):
            races = races_under_way(now)
            if races:
                context["subtitle"] = ngettext(
                    "%(count)s race is still under way. Reload to see it end.",
                    "%(count)s races are still under way. Reload to see them end.",
                    races,
                ) % {"count": races}
            elif is_stop_known_everywhere(now):
                context["subtitle"] = gettext("The last race has ended. You can stop the site.")
            else:
                context["subtitle"] = gettext("The stop is beginning. Reload in a moment.")
        return super().changelist_view(request, context)

    @admin.display(description=gettext_lazy("state"))
    def state(self, banner: Banner) -> str:
        now = timezone.now()
        if banner.ends_at <= now:
            return gettext("Over")
        if banner.stops_at and banner.stops_at <= now:
            return gettext("No race starts")
        return gettext("Shown") if banner.starts_at <= now else gettext("Not shown yet")
