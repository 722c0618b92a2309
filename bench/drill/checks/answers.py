"""Promises about what the site answered while it was in trouble."""

from collections.abc import Mapping
from statistics import median

from bench.drill.checks.finding import Finding
from bench.drill.ledger import Down, Ledger

_ROUNDING_SECONDS = 0.01


def turns_succeed_without_redis(ledger: Ledger) -> Finding:
    turns = [each for each in ledger.answers if each.down == Down.REDIS and each.is_to_a_turn]
    problems = [f"{t.request} got {t.status}." for t in turns if t.status not in (200, 201)]
    remark = f"The slowest took {max(t.seconds for t in turns):.2f} s" if turns else ""
    return Finding("With Redis down, turns succeed", {"turns": len(turns)}, problems, remark)


def quick_503_without_the_database(ledger: Ledger, most_seconds: float | None) -> Finding:
    """With no limit, an answer need only come before its client gives up."""
    answers = [each for each in ledger.answers if each.down == Down.DATABASE]
    problems = []
    for answer in answers:
        if answer.status != 503 or not (answer.retry_after or "").isdecimal():
            problems.append(
                f"{answer.request} got {answer.status}, with Retry-After {answer.retry_after}."
            )
        elif most_seconds and answer.seconds > most_seconds:
            problems.append(f"{answer.request} took {answer.seconds:.2f} s.")
    times = [answer.seconds for answer in answers] or [0]
    return Finding(
        "With the database down, clients get a quick 503 with Retry-After",
        {"answers": len(answers)},
        problems,
        f"The median took {median(times):.2f} s, and the slowest {max(times):.2f} s",
    )


def no_clock_is_overfilled(ledger: Ledger) -> Finding:
    problems = [
        f"{each.match} had {each.seconds_left:.1f} s on a clock of {each.turn_seconds} s."
        for each in ledger.clocks
        if each.seconds_left > each.turn_seconds + _ROUNDING_SECONDS
    ]
    promise = "No outage leaves more than a turn's time on a clock"
    return Finding(promise, {"readings": len(ledger.clocks)}, problems)


def nothing_else_went_wrong(ledger: Ledger, logs: Mapping[str, str]) -> Finding:
    problems = list(ledger.surprises)
    for answer in ledger.answers:
        if answer.status >= 500 and answer.status != 503:
            problems.append(f"{answer.request} got {answer.status}.")
    problems += [f"{name} holds a traceback." for name, log in logs.items() if "Traceback" in log]
    examined = {"requests": len(ledger.answers), "logs": len(logs)}
    return Finding("No 500, no traceback, and no good request refused", examined, problems)
