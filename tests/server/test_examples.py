"""The programs in `examples/`, run as their readers would run them."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.client import start_with_turn_of
from tests.support.site import PATIENCE, ROOT, wait_for

pytestmark = pytest.mark.once

ENV = {**os.environ, "no_proxy": "*", "PYTHONUTF8": "1"}


def command(name, *args):
    # Without site-packages, a program that claims to need only the standard library proves it.
    bare = [] if name == "speedy_ants_client" else ["-S"]
    return [sys.executable, *bare, ROOT / "examples" / f"{name}.py", *args]


def run(name, *args, typed=""):
    return subprocess.run(
        command(name, *args), input=typed, env=ENV, capture_output=True, text=True, timeout=PATIENCE
    )


@contextmanager
def running_bot(address, token):
    with subprocess.Popen(command("antsy_bot", address, token), env=ENV) as process:
        try:
            yield process
        finally:
            process.kill()


def test_the_bot_accepts_invitations_and_builds(site):
    bot, person = site.players(2)
    early = person.create(invite=[bot.name])
    with running_bot(site.url, bot.token):
        wait_for(lambda: person.view(early)["status"] == "active")
        person.resign(early)
        match = person.create(invite=[bot.name])
        for _ in range(40):
            wait_for(lambda: person.view(match)["legal_steps"])
            now = person.idle(match)
            if len(now["state"]["board"]) >= 2:
                return
    pytest.fail("It built next to nothing.")


def test_the_bot_waits_out_a_limit_and_an_outage_and_drops_an_expired_cursor():
    cut, empty = None, (200, {"results": []})
    script = [(429, {}), cut, (503, {}), empty, empty, (200, {"cursor": "c1"})]
    script += [empty, empty, (410, {}), empty, empty, (401, {})]
    asked = []

    class Scripted(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append((self.path.removeprefix("/api/v1"), time.monotonic()))
            if answer := script.pop(0):
                self.send_response(answer[0])
                self.send_header("Retry-After", "2" if answer[0] == 429 else "0")
                self.end_headers()
                self.wfile.write(json.dumps(answer[1]).encode())

    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        result = run("antsy_bot", f"http://127.0.0.1:{server.server_port}", "token")
        server.shutdown()
    paths, moments = zip(*asked, strict=True)
    assert moments[1] - moments[0] >= 2
    assert len(set(paths[:4])) == 1
    assert paths[5::3] == ("/events", "/events?after=c1&wait=25", "/events")
    assert (result.returncode, "Check the site's address" in result.stderr) == (1, True)


def test_the_race_client_wins_a_whole_race_whose_record_verifies(site):
    (racer,) = site.players(1)
    match = racer.create(game="speedy_ants", bots=["easy"], options={"pause_ms": 200})
    result = run("speedy_ants_client", site.url, racer.token, match["id"])
    assert f"Place 1: {racer.name}" in result.stdout, result.stderr
    assert all(entry["winner"] == match["you"] for entry in racer.history(match))

    saved = site.folder / "records.ndjson"
    saved.write_bytes(site.http.get(f"{site.url}/api/v1/players/{racer.name}/records").content)
    assert f"Match {match['id']}: verified." in site.run("verify", saved).stdout


def test_a_person_builds_undoes_and_confirms_a_turn_in_the_terminal(site):
    person, rival = site.players(2)
    match = start_with_turn_of(person, rival)
    typed = ["1", "99", "1", "u", "2", "C", "b", "q"]
    result = run("terminal_client", site.url, person.token, typed="\n".join(typed))
    assert (result.returncode, result.stderr) == (0, "")
    assert [entry["steps"] for entry in person.history(match)[match["turn"] :]] == [
        [match["legal_steps"][1]]
    ]
    hand = ", ".join(match["state"]["hand"]).replace("_", " ")
    for shown in ("your turn", f"Your hand: {hand}", " -2  .   ?0", "Type one of", "Turn played."):
        assert shown in result.stdout


@pytest.mark.parametrize("name", ["antsy_bot", "speedy_ants_client", "terminal_client"])
def test_a_wrong_token_is_explained(site, name):
    result = run(name, site.url, "wrong")
    assert (result.returncode, "token" in result.stderr) == (1, True)
    assert "Traceback" not in result.stderr
