"""A browser that has signed in, as allauth notes it."""

from allauth.usersessions.models import UserSession
from django.test import Client


def signed_in_device(user, ip="203.0.113.7"):
    (browser := Client()).force_login(user)
    UserSession.objects.create(user=user, session_key=browser.session.session_key, ip=ip)
    return browser
