"""The `antsite` command, which is also `manage.py`."""

import gc
import os
import sys
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec

# Loading the settings would make a data directory, and a bot's author may not have Django.
_OFFLINE = {
    "arena": "games.offline.command",
    "bot": "games.runner.command",
    "verify": "antsite.verify",
}


def main() -> None:
    gc.set_threshold(20_000)  # at the usual 700, collecting takes an eighth of a start
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own
        print(version("antsite"))
        return
    if offline := _OFFLINE.get(" ".join(sys.argv[1:2])):
        sys.exit(import_module(offline).main(sys.argv[2:]))
    if not find_spec("django"):
        have = ", ".join(_OFFLINE)
        sys.exit(f"antsite: This install has only {have}. For the rest, run: pip install .")
    _manage()


def _manage() -> None:
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    from antsite.environment import SetupError, first_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "antsite.settings")
    try:
        execute_from_command_line(sys.argv)
    except SetupError as error:
        sys.exit(f"antsite: {error}")
    except OperationalError as error:
        sys.exit(f"antsite: Cannot use the database: {first_line(error)}")
