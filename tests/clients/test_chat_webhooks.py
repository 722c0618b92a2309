"""Webhooks for Discord and Slack, sent to a receiver on loopback."""

import html
import re
from datetime import UTC, datetime

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.serializers.chat_formats import ChatLine, discord_json, slack_json
from tests.support.client import start_with_turn_of
from tests.support.event import Event
from tests.support.receiver import lines

URL = "https://ants.example/x/"
TRICKS = [
    *["@everyone", "@here", "<@1>", "<@&1>", "<#1>", "<!channel>", "<http://a.example|b>", "&lt;"],
    *["[a](https://b.example)", "discord.gg/a", "www.a.example", "a@b.example", ":smile:"],
    *["**", "_", "~~", "||", "`", "\\", "\n", "# ", "-# ", "> ", "1. ", "- ", " ", "a", "🐜"],
]
texts = st.lists(st.sampled_from(TRICKS), min_size=1, max_size=8).map("".join)
LIVE = re.compile(r"@\w|://|\w\.[a-z]|:smile:")


@given(texts)
@example("&" * 1000)
@example("*" * 1000)
@example("🐜" * 1000)
@settings(derandomize=True, max_examples=200)
def test_any_text_stays_text_and_fits(text):
    plain = " ".join(text.split())
    plain = plain if len(plain) <= 500 else plain[:499] + "…"

    discord = discord_json(ChatLine(text, URL))
    said, link = discord["content"].split("\n")
    assert (link, discord["allowed_mentions"]) == (URL, {"parse": []})
    assert len(discord["content"].encode("utf-16-le")) <= 2 * 2000
    assert not re.search(r"[*_~|`\[\]<>\\]|^[#-]|^\d+\.", re.sub(r"\\\W|\\_", "x", said))
    shown = re.sub(r"\\(.)", r"\1", said)
    assert (shown.replace("\u200b", ""), LIVE.search(shown)) == (plain, None)

    slack = slack_json(ChatLine(text, URL))
    block = slack["blocks"][0]["text"]
    assert (block["type"], slack["mrkdwn"]) == ("plain_text", False)
    assert slack["text"] == f"{block['text']}\n<{URL}>"
    assert len(block["text"]) <= 3000
    assert not re.search("[<>]", block["text"])
    shown = html.unescape(block["text"])
    assert (shown.replace("\u200b", ""), LIVE.search(shown)) == (plain, None)


def test_plain_words_are_sent_as_they_are():
    text = "Ants: Round 2 of “Cup #3” starts at 19:30, and costs 1.50. Well-played!"
    assert discord_json(ChatLine(text, URL))["content"] == f"{text}\n{URL}"


@pytest.fixture
def add(time, receiver, al):
    time.now = datetime.now(UTC)
    return lambda format: al.post("/webhooks", {"url": receiver.url, "format": format}, 201)


@pytest.mark.parametrize("format", ["discord", "slack"])
def test_a_player_is_told_in_words_a_second_apart(time, settings, receiver, add, al, bo, format):
    assert add(format)["format"] == format
    match = start_with_turn_of(al, bo)
    time.passes(seconds=1)
    assert len(receiver.requests) == 1
    bo.resign(match)
    for _ in range(4):
        time.passes(seconds=1)
    said, link = lines(receiver), f"{settings.SITE_URL}/matches/{match['id']}/"
    assert said[0] == ("al: Your Antsy match against bo has begun.", link)
    assert said[1] == ("al: It is your turn against bo.", link)
    assert said[-1] == ("al: You came first against bo.", link)
    assert receiver.paths[0] == {"discord": "/hook?wait=true", "slack": "/hook"}[format]


def test_a_tournament_and_a_test_have_words_too(time, receiver, add, al, bo):
    hook = add("discord")
    al.post(f"/webhooks/{hook['id']}/test", expect=202)
    event = Event(bo, [bo], rounds=1, name="@everyone *Cup*")
    event.order("invitations", list="al"), event.join(al), event.order("start")
    event.order("message", text="Hello"), event.order("cancel")
    for _ in range(9):
        time.passes(seconds=1)
    cup = "“@\u200beveryone \\*Cup\\*”"
    assert {text for text, _ in lines(receiver)} >= {
        "al: This is a test. News will appear here.",
        f"al: You are invited to the tournament {cup}.",
        f"al: Round 1 of {cup} is paired.",
        f"al: {cup} has a message or a ruling for you.",
        f"al: {cup} was cancelled.",
    }


@pytest.mark.parametrize(
    ("status", "headers"),
    [
        (429, {"Retry-After": "64.57"}),
        (204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "64.57"}),
    ],
)
def test_a_rate_limit_is_waited_out(time, receiver, add, bo, status, headers):
    add("discord")
    receiver.status, receiver.headers = status, headers
    bo.create(invite=["al"]), bo.create(invite=["al"])
    time.passes(seconds=1), time.passes(seconds=64)
    assert len(receiver.requests) == 1
    time.passes(seconds=1)
    first, second = (sent["webhook-id"] for _, sent in receiver.requests)
    assert (first == second) == (status == 429)


@pytest.mark.parametrize("status", [401, 403, 404, 410])
def test_a_revoked_address_is_not_called_again(time, receiver, add, al, bo, status):
    add("slack")
    receiver.status = status
    bo.create(invite=["al"]), time.passes(seconds=1), time.passes(hours=1)
    assert (len(receiver.requests), al.get("/webhooks")["results"][0]["active"]) == (1, False)


def test_a_refused_message_does_not_hold_up_the_next(time, receiver, add, bo, cy):
    add("discord")
    receiver.status = 400
    bo.create(invite=["al"]), cy.create(invite=["al"])
    time.passes(seconds=1), time.passes(seconds=5)
    assert [text.split()[1] for text, _ in lines(receiver)] == ["bo", "cy"]


def test_a_chat_is_spared_old_news(time, receiver, add, al, bo, cy):
    path = f"/webhooks/{add('slack')['id']}"
    al.call("PATCH", path, {"active": False})
    bo.create(invite=["al"]), time.passes(hours=49), cy.create(invite=["al"])
    al.call("PATCH", path, {"active": True}), time.passes(seconds=1), time.passes(seconds=1)
    assert [text for text, _ in lines(receiver)] == ["al: cy invites you to play Antsy."]


def test_the_format_suits_the_address_unless_it_is_given(al, browser):
    # Nothing is sent: there are no events, and no sweep.
    discord, slack = "https://discord.com/api/webhooks/1/a", "https://hooks.slack.com/services/a"
    assert al.post("/webhooks", {"url": slack}, 201)["format"] == "slack"
    assert al.post("/webhooks", {"url": "https://a.example/"}, 201)["format"] == "standard"
    assert al.post("/webhooks", {"url": slack, "format": "standard"}, 201)["format"] == "standard"
    al.post("/webhooks", {"url": slack, "format": "teams"}, 400)
    page = browser.post("/accounts/webhooks/", {"url": discord, "format": ""}, follow=True)
    assert ("<strong>Discord</strong>" in page.text, "whsec_" in page.text) == (True, False)
