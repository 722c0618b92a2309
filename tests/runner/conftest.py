import argparse
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from games.runner import command
from tests.runner.proxy import running_proxy
from tests.support.site import PATIENCE, ROOT, RemotePlayer, running_site, wait_for


class Program:
    """A process, with its children, and what they have printed."""

    def __init__(self, command, log, **options):
        self._log = log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command, stdout=output, stderr=output, start_new_session=True, **options
            )

    @property
    def output(self):
        return self._log.read_text()

    def says(self, words, times=1):
        def has_said():
            has_ended = self.process.poll() is not None
            return self.output.count(words) >= times or (has_ended and pytest.fail(self.output))

        wait_for(has_said, 5 * PATIENCE)  # it may have an install or a whole match to get through

    def status(self):
        return self.process.wait(PATIENCE)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@pytest.fixture
def launch(tmp_path):
    programs = []

    def start(command, **options):
        programs.append(Program(command, tmp_path / f"output{len(programs)}", **options))
        return programs[-1]

    yield start
    for program in programs:
        program.kill()
        print(program.output)


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture
def proxy(site):
    with running_proxy(site.port) as running:
        yield running


def limits(options=""):
    command.add_arguments(parser := argparse.ArgumentParser())
    return command._limits(parser.parse_args(["easy", "http://site.test", *options.split()]))


def bot_and_owner(site):
    (owner,) = site.players(1)
    made = owner.post("/me/bots", {"username": f"{owner.name}_robot"}, 201)
    return RemotePlayer(site, made["username"], made["token"]), owner


@pytest.fixture
def run_bot(launch, tmp_path):
    """`bot` is a level, or a file's text."""

    def run(bot, url, token, *options):
        if "\n" in bot:
            (tmp_path / "mybot.py").write_text(bot)
            bot = "mybot.py"
        typed = [sys.executable, ROOT / "manage.py", "bot", bot, url]
        env = {"ANTSITE_TOKEN": token, "ANTSITE_DATA_DIR": str(tmp_path / "none"), "no_proxy": "*"}
        options = ["--think-seconds=600", *options]  # however slow this machine is
        return launch([*typed, *options], env=os.environ | env, cwd=tmp_path)

    yield run
    assert not (tmp_path / "none").exists()
