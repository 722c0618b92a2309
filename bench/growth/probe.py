"""One size of site, in a process of its own: its requests go through every middleware."""

import gc
import re
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from antsite.hosting.startup import prepare_database
from bench.growth.world import fill
from games.actions.sweep import sweep
from games.models import Heartbeat, Match, Stage, Status, Tournament
from games.queries.lists import played_by

_work: dict[str, Callable[[], None]] = {}


def prepare(matches: int, cases: dict[str, tuple[str, str]]) -> None:
    prepare_database()
    if not Match.objects.exists():
        fill(matches, timezone.now())
    clients = {"": Client(SERVER_NAME="localhost")}
    for user in User.objects.filter(username__in=["regular", "veteran"]):
        clients[user.username] = Client(SERVER_NAME="localhost")
        clients[user.username].force_login(user)
    regular = User.objects.get(username="regular")
    own = Match.objects.filter(played_by(regular), game="antsy").order_by("id")
    running = Tournament.objects.filter(status=Stage.ACTIVE)
    ids = {
        "active": own.filter(status=Status.ACTIVE)[0].id,
        "finished": own.filter(status=Status.FINISHED)[0].id,
        "tournament": running.earliest("max_entrants", "id").id,
        "large": running.latest("max_entrants").id,
    }
    for name, (viewer, path) in cases.items():
        _work[name] = partial(_get, clients[viewer], path.format(**ids)) if path else _sweeper()
    gc.freeze()  # as the server does


def _get(client: Client, path: str) -> None:
    if (status := client.get(path).status_code) != 200:
        raise RuntimeError(f"{path} answered {status}.")


def _sweeper() -> Callable[[], None]:
    """Its clock all but stands at the moment of filling, so that every sweep finds the same."""
    now = Match.objects.latest("created_at").created_at
    Heartbeat.objects.update_or_create(id=1, defaults={"at": now})

    def once() -> None:
        nonlocal now
        sweep(now := now + timedelta(microseconds=1))

    return once


def milliseconds(name: str) -> float:
    began = time.perf_counter()
    _work[name]()
    return 1000 * (time.perf_counter() - began)


def plans(name: str) -> list[tuple[int, str]]:
    """For each statement, the 8 KB pages that it reads, and its plan if it is a query."""
    with CaptureQueriesContext(connection) as captured:
        _work[name]()
    statements = [query["sql"] for query in captured]
    return [_explain(sql) for sql in statements if sql not in ("BEGIN", "COMMIT")]


def _explain(sql: str) -> tuple[int, str]:
    is_lookup = "= %s" in sql  # a look-up by key, which is logged without its value
    if is_lookup or not sql.lstrip("(").startswith("SELECT"):
        return 0, sql
    with connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN (ANALYZE, BUFFERS, COSTS OFF) {sql}")
        plan = "\n".join(line for (line,) in cursor.fetchall())
    total = re.search(r"Buffers: shared(?: hit=(\d+))?(?: read=(\d+))?", plan)
    return sum(map(int, total.groups("0"))) if total else 0, f"{sql}\n{plan}"
