"""A member of staff at the admin's pages."""

import re

from django.apps import apps
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import User
from games.models import StaffAction

ONLY_FOR_STAFF = {"HiddenText", "StaffAction", "Report", "FormerName"}


class Desk:
    def __init__(self, name, *permissions, **fields):
        self.user, self.client = User.objects.create_user(name, is_staff=True, **fields), Client()
        self.user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        self.client.force_login(self.user)

    def open(self, about, query="", expect=200):
        page = self.client.get(path_of(about) + query)
        assert page.status_code == expect
        return page.text

    def do(self, about, what, expect=302, **fields):
        page = self.client.post(path_of(about), {"do": what, **fields})
        assert page.status_code == expect, re.findall('class="error">(.*)', page.text)
        return page.text

    def buttons(self, about, verb):
        return re.findall(f'name="do" value="({verb} [^"]+)"', self.open(about))

    def undo(self, about, kind, expect=302):
        action = StaffAction.objects.filter(kind=kind, is_undoing=False).latest("pk")
        return self.do(about, f"undo {action.pk}", expect)


def path_of(about):
    """A report as the API gave it, or a player."""
    if isinstance(about, dict):
        return f"/admin/games/report/{about['id']}/change/"
    return f"/admin/accounts/user/{getattr(about, 'user', about).pk}/moderate/"


def report(reporter, expect=201, **about):
    return reporter.post("/reports", {"reason": "spam", **about}, expect)


def stored_in(word):
    """The tables that hold it, but for those that only staff read."""
    models = (each for each in apps.get_models() if each.__name__ not in ONLY_FOR_STAFF)
    return {each.__name__ for each in models if word in repr(list(each.objects.values_list()))}
