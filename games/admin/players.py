from typing import Any

import allauth.mfa.admin  # noqa: F401 - registers the page that is replaced below
from allauth.mfa.models import Authenticator
from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db.models import DateTimeField, ManyToManyField, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from accounts.models import SignupCode, User
from accounts.requests import signed_in
from games.actions.staff.log import Order
from games.actions.staff.restraining import suspend
from games.actions.staff.rulings import remove_factor, turn_safe_mode_off
from games.actions.staff.undoing import lift_suspension
from games.admin.base import ActionsOnly, unconfirmed
from games.admin.case import Case

_SHOWN = (
    "username",
    "moderate",
    "email",
    "is_active",
    "is_bot",
    "is_guest",
    "date_joined",
    "last_login",
)


@admin.register(User)
class UserAdmin(ActionsOnly):
    list_display = readonly_fields = _SHOWN
    fields = [*_SHOWN, "is_staff", "groups"]
    list_filter = ["is_active", "is_staff", "is_bot", "is_guest"]
    search_fields = ["username", "=email"]
    ordering = ["-date_joined"]
    actions = ["suspend", "reinstate", "unlock"]

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.is_superuser  # only superusers appoint staff

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(self.case_view)
        return [path("<int:user_id>/moderate/", view, name="moderate"), *super().get_urls()]

    def case_view(self, request: HttpRequest, user_id: int) -> HttpResponse:
        """A report's page, with no report."""
        if not self.has_act_permission(request):
            raise PermissionDenied
        return Case(request, get_object_or_404(User, pk=user_id), None).answer(self, may_act=True)

    @admin.display(description=gettext_lazy("Text and actions"))
    def moderate(self, user: User) -> str:
        url = reverse("admin:moderate", args=[user.pk])
        return format_html('<a href="{}">{}</a>', url, gettext("Moderate"))

    @admin.action(description=gettext_lazy("Suspend"), permissions=["act"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.for_each(request, users, suspend)

    @admin.action(description=gettext_lazy("Lift the suspension"), permissions=["act"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.for_each(request, users, lift_suspension)

    @admin.action(description=gettext_lazy("Turn safe mode off"), permissions=["act"])
    def unlock(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        question = gettext("Turn safe mode off for these, without their password?")
        if asking := unconfirmed(self, request, question, users):
            return asking
        self.for_each(request, users, turn_safe_mode_off)
        return None


@admin.register(SignupCode)
class SignupCodeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "link", "uses_left", "expires_at"]
    # Django's own pair of boxes has no labels for a screen reader.
    formfield_overrides = {
        DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        }
    }

    def link(self, code: SignupCode) -> str:
        return settings.SITE_URL + code.get_absolute_url()


admin.site.unregister(Group)


@admin.register(Group)
class PlainGroupAdmin(GroupAdmin):
    # Django's two-pane picker mislabels its search boxes for a screen reader.
    filter_horizontal = ()
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}


admin.site.unregister(Authenticator)  # allauth's own page shows each secret


@admin.register(Authenticator)
class AuthenticatorAdmin(ActionsOnly):
    fields = list_display = ("user", "type", "created_at", "last_used_at")
    search_fields = ["=user__username"]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.is_superuser

    def delete_model(self, request: HttpRequest, obj: Authenticator) -> None:
        remove_factor(Order(signed_in(request), timezone.now()), obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Authenticator]) -> None:
        for factor in queryset:
            self.delete_model(request, factor)
