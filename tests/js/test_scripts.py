"""Runs the scripts' unit tests, which need Node but none of its packages."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.site import PATIENCE


def node_version():
    if not shutil.which("node"):
        return ()
    printed = subprocess.check_output(["node", "--version"], text=True, timeout=PATIENCE)
    return tuple(map(int, printed.removeprefix("v").split(".")[:2]))


@pytest.mark.once
def test_the_scripts_pass_their_unit_tests():
    if node_version() < (20, 11):
        pytest.skip("the scripts' tests need Node 20.11 or later on the PATH")
    files = sorted(Path(__file__).parent.rglob("*.test.js"))
    assert files
    command = ["node", "--test", *files]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 0, result.stdout + result.stderr
