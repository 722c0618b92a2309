"""Promises that all which fell due was done, and nothing else."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from email.message import EmailMessage
from itertools import pairwise

from bench.drill.checks.finding import Finding
from bench.drill.ledger import Ledger
from bench.drill.players.accounts import address_of
from games.models import Match, Notice, Round, Stage, Status, Table, Tournament, Turn, TurnKind


def nothing_is_stuck(ledger: Ledger) -> Finding:
    """The players end each match, but only once it has moved on since the last fault."""
    matches = Match.objects.exclude(pk__in=ledger.unanswered)
    problems = [
        f"{match} is still {match.status}, at turn {match.turn}."
        for match in matches.filter(ended_at=None)
    ]
    for table in Table.objects.filter(places__isnull=True):
        problems.append(f"{table.round} has no result for table {table.number}.")
    for event in Tournament.objects.exclude(status=Stage.FINISHED):
        problems.append(f"Tournament {event.id} is {event.status}.")
    examined = {
        "matches": matches.count(),
        "turns by site bots": Turn.objects.filter(
            kind=TurnKind.TURN, seat__user__is_bot=True
        ).count(),
        "tournament rounds": Round.objects.count(),
    }
    return Finding("No match or round is stuck", examined, problems)


def nobody_lost_to_an_outage(ledger: Ledger) -> Finding:
    problems = [
        f"{name} was timed out in {match_id}."
        for match_id, name in _timed_out()
        if ledger.walkers.get(match_id) != name
    ]
    for match in Match.objects.filter(status=Status.ABORTED):
        problems.append(f"{match} was called off as {match.ended_by}.")
    saved = sum(map(_turns_past_their_clock, Match.objects.filter(game="antsy")))
    examined = {"turns that outlasted their clock": saved}
    return Finding("Nobody lost on time to an outage", examined, problems)


def walkers_are_timed_out(ledger: Ledger) -> Finding:
    spared = ledger.walkers.items() - _timed_out()
    return Finding(
        "A player who walks away is still timed out",
        {"players": len(ledger.walkers)},
        [f"{name} was not timed out in {match_id}." for match_id, name in spared],
    )


def due_notices_are_sent(
    ledger: Ledger, mails: Iterable[EmailMessage], due_by: datetime
) -> Finding:
    received = [(mail["To"], _text_of(mail)) for mail in mails]
    copies = Counter(
        letter
        for letter in ledger.letters
        for address, text in received
        if address == address_of(letter.username) and letter.match in text and letter.words in text
    )
    problems = [f"No mail arrived for {each}." for each in ledger.letters if not copies[each]]
    for notice in Notice.objects.filter(email_due_at__lte=due_by):
        problems.append(f"{notice} has been due since {notice.email_due_at:%H:%M:%S}.")
    return Finding(
        "Every due notice was sent",
        {"mails owed": len(ledger.letters), "mails received": len(received)},
        problems,
        f"{sum(count > 1 for count in copies.values())} came twice",
    )


def _timed_out() -> set[tuple[str, str]]:
    time_outs = Turn.objects.filter(kind=TurnKind.TIMEOUT)
    return set(time_outs.values_list("match", "seat__user__username"))


def _turns_past_their_clock(match: Match) -> int:
    """Each would have lost the match, had the outage not been given back."""
    clock = timedelta(seconds=match.turn_seconds or 0)
    return sum(
        turn.kind == TurnKind.TURN and turn.at - before.at > clock
        for before, turn in pairwise(match.history.select_related("seat"))
        if turn.seat and not turn.seat.bot_level
    )


def _text_of(mail: EmailMessage) -> str:
    body = mail.get_body(["plain"])
    return str(body.get_content()) if body else ""
