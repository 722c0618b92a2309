from importlib import import_module

from django.apps import apps

from accounts.models import User


def test_existing_players_are_warned_of_seen_turns(al):
    User.objects.update(mail_seen_turns=False)
    migration = import_module("accounts.migrations.0002_warn_of_seen_turns").Migration
    migration.operations[-1].code(apps, None)
    assert al.get("/me/preferences")["mail_seen_turns"]
