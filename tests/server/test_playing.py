"""Whole matches against a real server and its Celery workers."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO
from zipfile import ZipFile

import httpx
import pytest

from tests.antsy.support.advice import advised_steps, play_on
from tests.support.client import start, start_past_setup
from tests.support.site import PATIENCE, ROOT, RemotePlayer, next_frame, running_site, wait_for
from tests.support.workbooks import xlsx


def test_no_acknowledged_turn_is_lost_to_kill_9(own_site):
    match, seated = start(*own_site.players(2))
    acknowledged = {}

    def play_until_cut_off():
        try:
            while (now := seated[0].view(match))["status"] == "active":
                mover = seated[now["state"]["to_move"]]
                steps = advised_steps(now := mover.view(match))
                mover.play(now, steps)
                acknowledged[now["turn"]] = steps
        except httpx.TransportError:
            pass

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play_until_cut_off)
        wait_for(lambda: len(acknowledged) >= 6)
        own_site.kill()
        playing.result()
    own_site.start()

    stored = {entry["turn"]: entry["steps"] for entry in seated[0].history(match)}
    assert {turn: stored.get(turn) for turn in acknowledged} == acknowledged
    assert play_on(seated[0].view(match), seated)["status"] == "finished"


def test_the_example_script_plays_a_celery_bot_to_the_end(site):
    (player,) = site.players(1)
    command = [sys.executable, ROOT / "examples/play_antsy.py", site.url, player.token]
    output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout
    assert "Place 1: " in output
    assert player.get("/matches?mine=true")["results"][0]["status"] == "finished"


def test_a_bot_turn_whose_job_was_lost_is_played_after_a_restart(own_site):
    (player,) = own_site.players(1)
    own_site.kill()
    # This process queues the job into its own memory, and then exits.
    script = f"""
from accounts.models import User
from django.utils import timezone
from games.actions.matches.create import NewMatch, create_match
user = User.objects.get(username="{player.name}")
terms = NewMatch("antsy", bots=["easy"])
while not (match := create_match(user, terms, timezone.now()).match).bot_due_at:
    pass
print(match.id)"""
    match = {"id": own_site.run("shell", "-v0", "-c", script, REDIS_URL="").stdout.strip()}
    own_site.start()
    wait_for(lambda: player.view(match)["legal_steps"])
    assert [entry["seat"] for entry in player.history(match)] == [0]


def test_a_clock_runs_out_with_nobody_asking(site):
    match, _ = start_past_setup(*site.players(2), turn_seconds=5)
    with site.socket(match) as socket:
        while (seen := next_frame(socket)["match"])["status"] == "active":
            pass
    assert seen["ended_by"] == "timeout"


@pytest.mark.once
def test_a_body_over_64_kb_is_refused_however_it_is_sent(site):
    (player,) = site.players(1)
    fitting = b'{"game": "antsy"}'.ljust(64 * 1024)
    assert player.post("/matches", fitting + b" ", 413)["code"] == "too_large"
    assert player.post("/matches", b" " * 5_000_000, 413)["code"] == "too_large"
    assert player.send("POST", "/api/v1/matches", iter([fitting, b" "]), {}).status_code == 413
    assert player.get("/matches?mine=true")["results"] == []
    headers = {"Authorization": f"Bearer {player.token}"}
    assert player.send("POST", "/api/v1/matches", iter([fitting]), headers).status_code == 201


@pytest.mark.once
def test_only_a_list_may_be_a_larger_upload(site):
    (player,) = site.players(1)
    event = player.post("/tournaments", {"name": "Cup", "game": "antsy"}, 201)
    path = f"/tournaments/{event['id']}/invitations/preview"
    book = BytesIO(xlsx(A=[[player.name]]))
    with ZipFile(book, "a") as parts:
        parts.writestr("xl/media/logo.png", bytes(400_000))
    assert player.upload(path, book.getvalue())["results"][0]["username"] == player.name
    assert "512 KB" in player.upload(path, bytes(600_000), 400)["detail"]
    assert player.upload(path, bytes(5_000_000), 413)["code"] == "too_large"
    player.upload("/matches", book.getvalue(), 413)


@pytest.mark.services
def test_several_web_processes_share_sockets_and_bots_and_stop_together(tmp_path):
    with running_site(tmp_path, "--workers", "2") as site, ExitStack() as stack:
        (player,) = site.players(1)
        match = player.create(bots=["easy"])
        sockets = [stack.enter_context(player.socket(match)) for _ in range(8)]
        for _ in range(3):
            wait_for(lambda: player.view(match)["legal_steps"])
            turn = player.idle(match)["turn"]
        for socket in sockets:
            while next_frame(socket)["match"]["turn"] <= turn:
                pass
        site.process.send_signal(signal.SIGTERM)
        assert site.process.wait(PATIENCE) == 0
        with pytest.raises(httpx.ConnectError):
            httpx.get(site.url, trust_env=False)


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/matches?limit=1", {"Content-Type": "application/json; charset=hex"}, 200),
        ("/matches", {"Content-Type": "application/json; x*=bad''%41"}, 200),
        ("/me", {"Cookie": r'sessionid="aaaaaaaa\000aa"'}, 401),
    ],
)
def test_odd_headers_do_no_harm(site, path, headers, status):
    RemotePlayer(site).call("GET", path, headers=headers, expect=status)
