from django.test import Client

from tests.support.accounts import PASSWORD
from tests.support.client import Player


def with_password(name):
    return Player(name, password=PASSWORD)


def make_safe(player):
    assert player.put("/me/safe-mode", {"on": True})["on"]
    return player


def befriend(child, other):
    child.put(f"/me/relations/follow/{other.name}"), other.put(f"/me/relations/follow/{child.name}")


def is_on(player):
    return player.get("/me/safe-mode")["on"]


def session(player):
    client = Client()
    if player.user:
        player.user.refresh_from_db()
        client.force_login(player.user)
    return client


def turn_off(player, password=PASSWORD, path="/me"):
    """In a browser. Returns the status."""
    body = {"on": False, "password": password}
    return session(player).put(f"/api/v1{path}/safe-mode", body, "application/json").status_code


def names(player, path):
    return [each["username"] for each in player.get(path)["results"]]


def ids(player, path):
    return [each["id"] for each in player.get(path)["results"]]


def say_phrase(player, match, phrase="good_luck", expect=201):
    return player.post(f"/matches/{match['id']}/chat", {"phrase": phrase}, expect)
