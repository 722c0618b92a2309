"""Signing up and in, through the pages."""

import re
from hashlib import sha256

from django.core import mail
from django.test import Client

from accounts.proof import new_task

PASSWORD = "tunnel-vision"


def solve(task):
    """As a browser does."""
    hashes = (sha256(f"{task['salt']}{n}".encode()).hexdigest() for n in range(task["below"]))
    return f"{task['token']}:{next(n for n, each in enumerate(hashes) if each == task['hash'])}"


def proof():
    """Of a task that is signed like any other, but short."""
    return solve(new_task(below=10)._asdict())


def sign_up(client, name="Anna", email="anna@example.org", **more):
    form = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", form | {"proof": proof(), **more}, follow=True)


def can_sign_in(login="Anna", password=PASSWORD, **headers):
    client = Client(headers=headers)
    client.post("/accounts/login/", {"login": login, "password": password})
    return client.get("/api/v1/me").status_code == 200


def mailed_link():
    return re.search(r"http://\S+", mail.outbox[-1].body)[0]
