from django.urls import include, path

from antsite import views

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("healthz", views.healthz),
    path("accounts/", include("accounts.urls")),
    path("", include("games.pages.urls")),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
