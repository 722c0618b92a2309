"""The client guide, word for word. Only its port is changed, since 8000 may be taken."""

import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path
from textwrap import dedent

import httpx
import pytest

from tests.server.test_installing import PACKAGED
from tests.support.site import ROOT

pytestmark = pytest.mark.once


def test_the_guide_leads_from_nothing_to_a_rated_match(tmp_path, launch):
    guide = (ROOT / "docs/clients/getting-started.md").read_text().split("\n## ")[1]
    blocks = re.findall(r"```\w+\n(.*?) *```", guide, re.DOTALL)
    first, bot, second, third = map(dedent, blocks)
    (source := tmp_path / "source").mkdir()
    for name in PACKAGED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    env = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}",
        "HOME": str(tmp_path),
        # The libraries are borrowed, since a test has no network.
        "PYTHONPATH": sysconfig.get_path("purelib"),
        **dict.fromkeys(("PIP_NO_INDEX", "PIP_NO_DEPS", "PIP_IGNORE_INSTALLED"), "1"),
        "PIP_NO_BUILD_ISOLATION": "0",  # which pip reads as no isolation
    }

    def terminal(typed, port):
        return launch(["sh", "-ec", typed.replace("8000", port)], cwd=source, env=env)

    site = terminal(first, "0")
    site.says("Successfully installed antsite"), site.says("running at")
    port = re.search(r"running at http://127.0.0.1:(\d+)", site.output)[1]
    (source / re.search(r"Save this as `(.+?)`", guide)[1]).write_text(bot)
    terminal(second, port).says("is online")
    own = terminal(third, port)
    own.says("2 played"), own.says("Playing http"), own.says("against sparring. Rating 1500 to ")
    assert "Passing" not in own.output

    link = re.search(r"Playing (\S+)", own.output)[1]
    match = httpx.get(link.replace("/matches", "/api/v1/matches"), trust_env=False).json()
    assert (match["status"], match["rated"]) == ("finished", True)
    assert match["ended_by"] in ("colony", "round_limit")
