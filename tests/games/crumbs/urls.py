from django.urls import path
from django.views.generic import TemplateView

app_name = "crumbs"
urlpatterns = [
    path("rules/crumbs/", TemplateView.as_view(template_name="crumbs/rules.html"), name="rules")
]
