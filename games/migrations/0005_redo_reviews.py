"""Stored reviews missed wasted turns. Each is worked out afresh when it is next asked for."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def drop_reviews(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("games", "Review").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0004_counted_places")]

    operations = [migrations.RunPython(drop_reviews, migrations.RunPython.noop)]
