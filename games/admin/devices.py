import allauth.usersessions.admin  # noqa: F401 - registers the page that is removed below
from allauth.usersessions.models import UserSession
from django.contrib import admin

admin.site.unregister(UserSession)  # a device's address is for its owner alone
