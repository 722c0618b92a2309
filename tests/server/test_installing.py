"""The site as installed outside the checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.site import ROOT, running_site

pytestmark = pytest.mark.once

PACKAGED = [
    "antsite",
    "accounts",
    "venue",
    "games",
    "templates",
    "static",
    "pyproject.toml",
    "README.md",
    "LICENSE",
]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.strip()


def wheel(folder):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    folder.mkdir()
    for name in PACKAGED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    shutil.copy(ROOT / ".gitignore", folder)
    for command in (
        "init",
        "add .",
        "-c user.name=test -c user.email=test@example.org commit -m test",
    ):
        run("git", *command.split(), cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_serves_its_templates_and_static_files(tmp_path, monkeypatch, source):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    # It borrows our libraries but not our .pth files, so the checkout is out of its reach.
    (next(venv.glob("lib/*/site-packages")) / "libraries.pth").write_text(
        sysconfig.get_path("purelib")
    )
    python = venv / "bin/python"
    install = "-m pip install --no-deps --no-index --no-build-isolation --ignore-installed"
    run(python, *install.split(), source(tmp_path / "source"), cwd=tmp_path)
    assert str(venv) in run(python, "-c", "import games; print(games.__file__)", cwd=tmp_path)

    with running_site(tmp_path, command=[venv / "bin/antsite"]) as site:
        (player,) = site.players(1)
        pages = [
            "/",
            "/rules/",
            "/accounts/signup/",
            "/api/v1/docs",
            f"/matches/{player.create()['id']}/",
        ]
        assets = {"/static/vendor/lit-html/lit-html.js"}
        for page in pages:
            assets.update(
                re.findall(
                    r'"(/static/[^"]+)"', site.http.get(site.url + page).raise_for_status().text
                )
            )
        assert {"css/base.css", "js/antsy/main.js"} < {each.split("/", 3)[3] for each in assets}
        assert {site.http.get(site.url + asset).status_code for asset in assets} == {200}
