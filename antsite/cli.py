"""The `antsite` command, which is also `manage.py`."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

from antsite import verify
from antsite.environment import SetupError


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own
        print(version("antsite"))
        return
    if sys.argv[1:2] == ["verify"]:  # loading the settings would make a data directory
        sys.exit(verify.main(sys.argv[2:]))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "antsite.settings")
    try:
        execute_from_command_line(sys.argv)
    except SetupError as error:
        sys.exit(f"antsite: {error}")
