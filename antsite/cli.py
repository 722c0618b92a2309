"""The `antsite` command, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line

from antsite.environment import SetupError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "antsite.settings")
    try:
        execute_from_command_line(sys.argv)
    except SetupError as error:
        sys.exit(f"antsite: {error}")
