"""Signing up and in, through the pages."""

import re

from django.core import mail
from django.test import Client

PASSWORD = "tunnel-vision"


def sign_up(client, name="Anna", email="anna@example.org", **more):
    form = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", form | more, follow=True)


def can_sign_in(login="Anna", password=PASSWORD, **headers):
    client = Client(headers=headers)
    client.post("/accounts/login/", {"login": login, "password": password})
    return client.get("/api/v1/me").status_code == 200


def mailed_link():
    return re.search(r"http://\S+", mail.outbox[-1].body)[0]
