"""Prints every row of every model. Run by `antsite shell`, sharing no code with backups."""

import json

from django.apps import apps

print(
    json.dumps(
        {
            model._meta.label: sorted(
                json.dumps(row, default=repr, sort_keys=True)
                for row in model._base_manager.values_list()
            )
            for model in apps.get_models(include_auto_created=True)
        }
    )
)
