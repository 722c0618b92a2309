"""The site's logo, contact and welcome, and its legal pages."""

from contextlib import suppress
from hashlib import sha256
from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext, gettext_lazy

from games.core.drawing import LARGEST_SIDE, Logos, draw_logos, read_picture
from games.outbound.thinking import ThinkingFailed, think
from venue.identity import save_identity
from venue.legal import legal_page
from venue.models import Identity, LegalKind, LegalPage

_LARGEST_KB = settings.MAX_UPLOAD_BYTES // 1024 // 100 * 100  # the rest is for the other fields


class IdentityForm(forms.ModelForm):  # type: ignore[type-arg]
    new_logo = forms.FileField(
        label=gettext_lazy("New logo"),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg"}),
        help_text=format_lazy(
            gettext_lazy("A PNG or JPEG of up to {size} KB. A square of 512 pixels is best."),
            size=_LARGEST_KB,
        ),
    )
    no_logo = forms.BooleanField(label=gettext_lazy("Go back to the ant"), required=False)

    class Meta:
        model = Identity
        fields = ["contact", "welcome"]
        widgets = {"welcome": forms.Textarea({"rows": 4, "class": "vLargeTextField"})}

    def clean_new_logo(self) -> Logos | None:
        if (file := self.cleaned_data["new_logo"]) is None:
            return None
        if isinstance(file.drawn, str):
            raise forms.ValidationError(file.drawn)
        return cast(Logos, file.drawn)


def _drawn(upload: bytes) -> Logos | str:
    """Or else the reason why not."""
    if (picture := read_picture(upload)) is None:
        return gettext("That is not a PNG or a JPEG.")
    if not all(0 < side <= LARGEST_SIDE for side in (picture.width, picture.height)):
        return gettext("A logo can be up to %(most)s pixels a side.") % {"most": LARGEST_SIDE}
    with suppress(ThinkingFailed):
        if logos := think(draw_logos, picture):
            return logos
    return gettext("That picture is damaged or blank.")


@admin.register(Identity)
class IdentityAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = IdentityForm
    fields = ["name", "contact", "welcome", "current_logo", "new_logo", "no_logo"]
    readonly_fields = ["name", "current_logo"]

    def get_fields(self, request: HttpRequest, obj: Identity | None = None) -> Any:
        return self.fields if self.has_change_permission(request) else self.fields[:-2]

    @admin.display(description=gettext_lazy("Name"))
    def name(self, shown: Identity) -> str:
        hint = gettext("The host sets it with ANTSITE_SITE_NAME.")
        return format_html("<b>{}</b><br>{}", settings.SITE_NAME, hint)

    @admin.display(description=gettext_lazy("Logo"))
    def current_logo(self, shown: Identity) -> str:
        return format_html('<img src="{}" alt="" width="96" height="96">', shown.icon_192_url)

    def get_object(self, request: HttpRequest, object_id: str, *args: Any) -> Identity | None:
        return (Identity.objects.first() or Identity()) if object_id == "1" else None

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:venue_identity_change", 1)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Before Django's transaction, which on SQLite would stop all play while it is drawn.
        file: Any = request.FILES.get("new_logo")
        if file is not None and self.has_change_permission(request):
            file.drawn = _drawn(file.read())
        return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Identity, form: Any, change: bool) -> None:
        logos = form.cleaned_data["new_logo"]
        if logos or form.cleaned_data["no_logo"]:
            obj.logo, obj.icon_192, obj.icon_512 = logos or (b"", b"", b"")
            obj.logo_version = sha256(logos.icon_512).hexdigest()[:12] if logos else ""
        save_identity(obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class LegalPageForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = LegalPage
        fields = ["text"]
        widgets = {"text": forms.Textarea({"rows": 24, "class": "vLargeTextField"})}
        help_texts = {
            "text": gettext_lazy(
                "Markdown, without HTML or pictures. The site adds the contact address, and to the "
                "privacy page its list of what it stores."
            )
        }

    def is_multipart(self) -> bool:
        return True  # only such a form may be larger than `MAX_BODY_BYTES`


@admin.register(LegalPage)
class LegalPageAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """All four are always there to edit. Deleting one brings back its usual text."""

    form = LegalPageForm

    def get_object(self, request: HttpRequest, object_id: str, *args: Any) -> LegalPage | None:
        return legal_page(LegalKind(object_id)) if object_id in LegalKind.values else None

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        context = {"title": gettext("Legal pages"), "pages": map(legal_page, LegalKind)}
        return render(request, "admin/legal.html", self.admin_site.each_context(request) | context)

    def view_on_site(self, obj: LegalPage) -> str:
        return obj.get_absolute_url()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: LegalPage | None = None) -> bool:
        return bool(obj and obj.changed_at) and super().has_delete_permission(request, obj)
