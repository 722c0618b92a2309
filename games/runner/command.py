"""`antsite bot`, which reads no settings and so needs no database or data directory."""

import argparse
import logging
import os
import signal
import sys
from collections.abc import Sequence
from urllib.parse import urlsplit

from games.offline.command import whole_number
from games.offline.seen import RULESET_NAMES
from games.runner.entries import Entries
from games.runner.limits import Limits
from games.runner.running import Run
from games.runner.site import BadToken, Refused, Site
from games.runner.thinkers import BotFailed, Thinkers

HELP = "Plays an Antsy bot on a site, as the bot account whose token is in ANTSITE_TOKEN."

_WHERE_TOKENS_ARE = (
    "Make a bot on the site under Account > Bots, and put its token in ANTSITE_TOKEN."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, clock = parser.add_argument, whole_number(5, 1_209_600)
    add("bot", metavar="BOT", help="easy, medium, hard, FILE.py[:FUNCTION] or MODULE:FUNCTION")
    add("url", metavar="URL", type=_address, help="the site, such as https://ants.example.org")
    add("--ladder", action="store_true", help="play rated matches with the site's other bots")
    add(
        "--enter",
        metavar="LINK",
        action="append",
        default=[],
        help="a tournament, league or series, by its id or address; may be repeated",
    )
    add("--open-events", action="store_true", help="enter every tournament within the limits")
    add(
        "--think-seconds",
        metavar="N",
        type=whole_number(1, 86_400),
        default=20,
        help="the longest that a turn may take; default: 20",
    )
    add(
        "--jobs", metavar="N", type=whole_number(1, 64), default=4, help="turns at once; default: 4"
    )

    add = parser.add_argument_group("limits on invitations").add_argument
    add("--max-matches", metavar="N", type=whole_number(1, 1000), default=100, help="default: 100")
    add(
        "--max-each",
        metavar="N",
        type=whole_number(1, 1000),
        default=50,
        help="of those, from one player; default: 50",
    )
    add("--min-turn-seconds", metavar="N", type=clock, help="the shortest clock")
    add("--max-turn-seconds", metavar="N", type=clock, help="the longest; no clock is longer")
    for flag, choices, read in (
        ("--only", ("rated", "casual", "people", "bots"), _tidy),
        ("--seats", (2, 3, 4), int),
        ("--ruleset", RULESET_NAMES, _tidy),
    ):
        add(flag, choices=choices, type=read, action="append", default=[], help="may be repeated")
    add(
        "--from",
        dest="opponents",
        metavar="NAME",
        type=_tidy,
        action="append",
        default=[],
        help="only this player's invitations; may be repeated",
    )


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="antsite bot", description=HELP)
    add_arguments(parser)
    return run(parser.parse_args(arguments))


def run(options: argparse.Namespace) -> int:
    """Returns the exit status."""
    _print_the_log()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    thinkers = Thinkers(options.bot, options.jobs, options.think_seconds)
    try:
        limits, site = _limits(options), Site(options.url, _token())
        thinkers.load()
        me, entries = _account(site), Entries(site, limits, enters_any=options.open_events)
        entries.enter_named(options.enter)
        Run(site, me, thinkers, limits, entries).until_stopped(ladder=options.ladder)
    except (ValueError, BotFailed) as error:
        print(f"antsite bot: {error}", file=sys.stderr)
        return 2
    except BadToken:
        print(f"antsite bot: The site refuses the token. {_WHERE_TOKENS_ARE}", file=sys.stderr)
        return 1
    except Refused as refusal:
        print(f"antsite bot: Cannot play at {options.url}: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    finally:
        thinkers.close()
    return 0


def _print_the_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    logger = logging.getLogger(__package__)
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.INFO)


def _token() -> str:
    if not (token := os.environ.get("ANTSITE_TOKEN", "").strip()):
        raise ValueError(f"There is no token. {_WHERE_TOKENS_ARE}")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise ValueError("ANTSITE_TOKEN should hold the token alone, which is one word.")
    return token


def _account(site: Site) -> dict[str, object]:
    me = site.get("/me")
    if "is_bot" not in me:
        raise ValueError(f"{site.url} is not an Antsite.")
    if not me["is_bot"]:  # it would play all their matches, rated ones included
        raise ValueError(f"That token is {me['username']}'s, not a bot's. {_WHERE_TOKENS_ARE}")
    return me


def _limits(options: argparse.Namespace) -> Limits:
    shortest, longest = options.min_turn_seconds, options.max_turn_seconds
    if shortest and longest and shortest > longest:
        raise ValueError("--min-turn-seconds is above --max-turn-seconds.")
    for one, other in (("rated", "casual"), ("people", "bots"), ("rated", "people")):
        if {one, other} <= set(options.only):
            raise ValueError(f"No match of a bot's is both --only {one} and --only {other}.")
    return Limits(
        max_matches=options.max_matches,
        max_each=options.max_each,
        min_turn_seconds=shortest,
        max_turn_seconds=longest,
        only=options.only,
        opponents=options.opponents,
        seats=options.seats,
        rulesets=options.ruleset,
    )


def _tidy(text: str) -> str:
    return text.strip().removeprefix("@").lower()


def _address(text: str) -> str:
    """Any page's address will do, since a site has no path of its own."""
    try:
        url = urlsplit(text.strip())
        is_bare = url.hostname and url.port != 0 and not url.username and " " not in url.netloc
        if url.scheme in ("http", "https") and is_bare:
            return f"{url.scheme}://{url.netloc}"
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("give the site's address, starting with https:// or http://")
