"""`antsite bot`, as its author runs it, against a real site."""

import re
import time

import psutil
import pytest

from games.runner.site import Site
from tests.runner.conftest import bot_and_owner
from tests.runner.proxy import LOST_ANSWER
from tests.support.site import ROOT, wait_for

EXAMPLE = (ROOT / "examples/offline_bot.py").read_text()
MULLIGAN = """
def play(turn, rng):
    return [turn.legal_steps[-1]]
"""
FAULTY = """
import itertools, os, pathlib, time

def play(turn, rng):
    fault = pathlib.Path("fault").read_text() if len(turn.state["hand_sizes"]) == 2 else ""
    if fault == "raise":
        return {}["oops"]
    if fault == "exit":
        os._exit(7)
    if fault == "hang":
        print("Let me see.")
        time.sleep(3600)
    answers = {
        "illegal": [{"do": "raid", "x": 40, "y": 40}],
        "malformed": ["dig"],
        "none": None,
        "empty": turn,
        "endless": itertools.repeat(turn.legal_steps[0]),
    }
    return answers.get(fault, [turn.legal_steps[-1]])
"""


def await_turn(person, match):
    wait_for(lambda: person.view(match)["legal_steps"])


def exchange(person, match):
    """The person's turn, and the bot's answer."""
    await_turn(person, match), person.idle(match), await_turn(person, match)


def online(site, bot):
    listed = site.http.get(f"{site.url}/api/v1/bots?online=true").json()["results"]
    return bot.name in [each["username"] for each in listed]


def test_the_arenas_file_plays_many_matches_and_a_turn_costs_at_most_three_requests(
    site, proxy, run_bot
):
    bot, person = bot_and_owner(site)
    matches = [person.create(invite=[bot.name], options={"ruleset": "antsy-1"})]
    program = run_bot(EXAMPLE, f"{proxy.url}/lobby/", bot.token)
    program.says("is online")
    assert online(site, bot)
    matches += [person.create(invite=[bot.name]) for _ in range(11)]
    for match in matches:
        exchange(person, match)

    proxy.requests.clear()
    for _ in range(6):  # one at a time is the dearest, since no wait then brings two turns
        exchange(person, matches[0])
    # A slow machine sends a turn again, and more of the requests that go by the clock.
    turns = {seen.body for seen in proxy.requests if seen.path.endswith("/turns")}
    others = [s for s in proxy.requests if not re.search("/turns$|/presence|/tournaments", s.path)]
    waits = {seen.path for seen in others if "/events" in seen.path}
    assert len(turns) == 6
    assert len(turns) + len(waits) + sum("/events" not in seen.path for seen in others) <= 3 * 6
    assert person.view(matches[0])["state"]["board"]

    person.resign(matches[0])
    program.says(f"Place 1 of 2, against {person.name}.")
    program.process.terminate()
    assert program.status() == 0
    wait_for(lambda: "DELETE" in [seen.method for seen in proxy.requests])
    wait_for(lambda: not online(site, bot))
    assert "Passing" not in program.output


@pytest.mark.once
def test_a_fault_costs_one_turn_and_the_other_matches_go_on(site, run_bot, tmp_path):
    bot, person = bot_and_owner(site)
    (fault := tmp_path / "fault").write_text("")
    program = run_bot(FAULTY, site.url, bot.token)
    match = person.create(invite=[bot.name])
    exchange(person, match)
    for kind, words in {
        "raise": 'line 7, in play\n    return {}["oops"]',
        "exit": "ended, with status 7",
        "illegal": 'It played [{"do": "raid", "x": 40, "y": 40}]',
        "malformed": 'It played ["dig"]',
        "none": "must return a Turn or a list of steps, not None",
        "empty": "returned no steps",
        "endless": "You have moved a bug this turn already",
    }.items():
        fault.write_text(kind)
        exchange(person, match)
        assert words in program.output
        assert [step["do"] for step in person.history(match)[-1]["steps"]] == ["move_bug"]
    fault.write_text("")
    exchange(person, match)
    assert program.output.count(f"Match {match['id']}, round") == 7

    fault.write_text("hang")
    person.idle(match)
    program.says("Let me see.")
    exchange(person, person.create(invite=[bot.name], bots=["easy"]))
    assert not person.view(match)["legal_steps"]

    children = psutil.Process(program.process.pid).children()
    program.process.kill()
    wait_for(lambda: not any(c.is_running() and c.status() != "zombie" for c in children))
    program = run_bot(FAULTY, site.url, bot.token, "--think-seconds", "1")
    await_turn(person, match)
    assert "stopped after 1.0 s, all that --think-seconds allows" in program.output


@pytest.mark.once
def test_a_bot_that_hangs_passes_when_the_sites_clock_runs_low(site, proxy, run_bot, tmp_path):
    bot, person = bot_and_owner(site)
    (tmp_path / "fault").write_text("hang")
    proxy.seconds_ahead = 598
    program = run_bot(FAULTY, proxy.url, bot.token)
    exchange(person, person.create(invite=[bot.name], turn_seconds=600))
    assert "all that the match's clock allows" in program.output


@pytest.mark.once
def test_it_waits_as_it_is_asked_and_sends_a_lost_turn_again(site, proxy, run_bot):
    bot, person = bot_and_owner(site)
    program = run_bot(MULLIGAN, proxy.url, bot.token)
    match = person.create(invite=[bot.name])
    exchange(person, match)
    before = len(person.history(match))
    proxy.requests.clear()
    proxy.turn_faults += [(429, {"Retry-After": "1"}), (502, {}), LOST_ANSWER]
    exchange(person, match)
    program.says("answers again")

    def sent():
        return [seen.at for seen in proxy.requests if seen.path.endswith("/turns")]

    wait_for(lambda: len(sent()) >= 4)
    assert sent()[1] - sent()[0] >= 1
    assert len(person.history(match)) == before + 2
    exchange(person, match)
    assert "Passing" not in program.output


@pytest.mark.once
def test_it_outlasts_a_restart_of_the_site_and_ends_with_its_token(own_site, run_bot):
    bot, person = bot_and_owner(own_site)
    program = run_bot("hard", own_site.url, bot.token)
    match = person.create(invite=[bot.name])
    await_turn(person, match)
    program.says("is online")
    own_site.kill()
    program.says("Cannot reach")
    own_site.start()
    exchange(person, match)
    assert "Passing" not in program.output
    person.post(f"/me/bots/{bot.name}/token", None, 201)
    assert program.status() == 1
    assert "refuses the token" in program.output


@pytest.mark.once
def test_it_declines_what_is_beyond_its_limits(site, run_bot):
    (bot, person), (other, third) = bot_and_owner(site), site.players(2)
    tables = [
        (person.create(invite=[bot.name], turn_seconds=30), "aborted"),
        (person.create(invite=[bot.name], game="speedy_ants"), "aborted"),
        (person.create(invite=[bot.name]), "active"),
        (person.create(invite=[bot.name]), "aborted"),
        (other.create(invite=[bot.name]), "active"),
        (third.create(invite=[bot.name]), "aborted"),
    ]
    limits = "--min-turn-seconds 60 --max-matches 2 --max-each 1"
    program = run_bot("easy", site.url, bot.token, *limits.split())
    program.says("Declined", 4)
    assert [person.view(table)["status"] for table, _ in tables] == [end for _, end in tables]
    for reason in ("--min-turn-seconds 60", "not Antsy", "--max-each 1", "--max-matches 2"):
        assert reason in program.output


@pytest.mark.once
def test_it_enters_events_and_plays_in_them(site, run_bot):
    bot, director = bot_and_owner(site)
    terms = {"name": "Cup", "game": "antsy", "allow_bots": True, "private": True}
    named, invited = (
        f"/tournaments/{director.post('/tournaments', terms, 201)['id']}" for _ in range(2)
    )
    program = run_bot("easy", site.url, bot.token, "--enter", f"{site.url}{named}/")
    program.says("is online")
    assert bot.get(named)["you"]["state"] == "entered"
    director.post(f"{invited}/invitations", {"list": bot.name})
    program.says("Entered", 2)
    director.post(f"{invited}/join"), director.post(f"{invited}/start")
    (match,) = wait_for(lambda: director.get("/matches?mine=true")["results"])
    exchange(director, match)
    assert "Passing" not in program.output


@pytest.mark.once
def test_it_slows_down_before_it_reaches_the_rate_limit(site, proxy, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    remote, began = Site(proxy.url, site.players(1)[0].token), time.monotonic()
    for left, gap in ((900, 0), (99, 0.1), (0, 1), (1199, 0)):
        said = {"Limit": 1200, "Remaining": left, "Reset": 10}
        proxy.added_headers = {f"RateLimit-{name}": value for name, value in said.items()}
        remote.get("/me")
        assert remote._gap == gap
    assert time.monotonic() - began >= 1.1


@pytest.mark.once
def test_what_is_wrong_at_the_start_is_said_plainly(site, run_bot):
    bot, person = bot_and_owner(site)
    cases = [
        (("easy", site.url, ""), "There is no token"),
        (("easy", site.url, "wrong"), "refuses the token"),
        (("easy", site.url, person.token), "not a bot's"),
        (("easy", "ants.test", bot.token), "starting with https://"),
        (("absent.py", site.url, bot.token), "There is no file absent.py"),
        (("\n1 / 0", site.url, bot.token), "ZeroDivisionError"),
        (("easy", site.url, bot.token, "--enter", "nothing"), "no such tournament"),
    ]
    for arguments, words in cases:
        program = run_bot(*arguments)
        assert program.status() != 0
        assert words in program.output
        assert "Traceback" not in program.output
