"""A new database skips the migrations, so it must be just what they would have made."""

import json
from contextlib import contextmanager

from tests.support.services import own_services
from tests.support.site import Site

PREPARE = "from antsite.hosting.startup import prepare_database; prepare_database()"
# Names that Django makes up keep a renamed field's old name, and columns come in the order added.
# Django's own migration gives one id 64 bits, where its model has 32.
DESCRIBE = """
from django.apps import apps
from django.contrib.auth.models import Permission
from django.db.migrations.recorder import MigrationRecorder
look, found, metas = connection.introspection, [], [model._meta for model in apps.get_models()]
named = {rule.name for meta in metas for rule in [*meta.indexes, *meta.constraints]}
with connection.cursor() as cursor:
    for table in look.table_names():
        for column in look.get_table_description(cursor, table):
            if (table, column.name) != ("auth_group_permissions", "id"):
                found.append([table, *column])
        for name, rule in look.get_constraints(cursor, table).items():
            found.append([table, name if name in named else "", sorted(rule.items())])
        cursor.execute(f"SELECT count(*) FROM {table}")
        found.append([table, "rows", *cursor.fetchone()])
found += MigrationRecorder(connection).applied_migrations()
found += Permission.objects.values_list("content_type__model", "codename")
print(json.dumps(sorted(map(str, found))))
"""
CUT_SHORT = """
from unittest import mock
from antsite.hosting import startup
with mock.patch.object(startup, "_migrate", side_effect=[None, KeyboardInterrupt]):
    with contextlib.suppress(KeyboardInterrupt):
        startup.prepare_database()
print(*connection.introspection.table_names())
"""


@contextmanager
def new_site(folder):
    folder.mkdir()
    with own_services() as services:
        site = Site(folder, services)
        try:
            yield site
        finally:
            site.kill()


def test_it_equals_a_migrated_one_even_after_a_start_that_was_cut_short(tmp_path):
    with new_site(tmp_path / "migrated") as migrated, new_site(tmp_path / "new") as new:
        assert migrated.run("migrate").returncode == 0
        assert new.shell(CUT_SHORT).split() == ["django_migrations"]
        new.shell(PREPARE)
        expected, made = (json.loads(site.shell(DESCRIBE)) for site in (migrated, new))
    assert any("match_refereed" in each for each in made)
    assert not (differences := set(made) ^ set(expected)), "\n".join(sorted(differences))
    assert len(made) == len(expected)
