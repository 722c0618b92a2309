from typing import cast

from allauth.account import views as allauth_views
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import HttpResponse
from django.utils.translation import gettext

from accounts.forms import SignupForm


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    form_class = SignupForm

    def get_initial(self) -> dict[str, str]:
        return {**super().get_initial(), "code": self.request.GET.get("code", "")}

    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except IntegrityError:
            # A second sign-up, or a double click, got there after the form was checked.
            taken = gettext("That name was taken a moment ago. If by you, sign in.")
            form.add_error("username", taken)
        except ValidationError as error:
            form.add_error(None, error)
        return cast(HttpResponse, self.form_invalid(form))
