from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from antsite import views
from antsite.hosting import health, static_files
from antsite.hosting.checklist import probe
from games.pages import suspension

# Through the site's own sign-in, with its throttles.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = format_lazy(
    gettext_lazy("{site} staff"), site=settings.SITE_NAME
)

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("games.api.urls")),
    path("words.js", static_files.words, name="words"),
    path("healthz", health.healthz),
    re_path(r"^readyz/?$", health.readyz),
    path(probe.PATH, probe.proxyz),
    path("", include("games.pages.oauth")),
    path("accounts/inactive/", suspension.suspended, name="account_inactive"),
    path("accounts/", include("accounts.urls")),
    *(path("", include(f"{package}.urls")) for package in settings.GAMES),
    path("", include("games.pages.urls")),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
