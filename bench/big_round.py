"""How long a real server takes to start a large Swiss, and then to show it."""

import statistics
import time

import httpx

from bench.measuring import print_table
from bench.throwaway import Site, throwaway_site

# Straight into the database, since each answer to a join holds the whole field.
_ENTER = """
from accounts.models import User
from games.models import Entrant
users = User.objects.bulk_create(User(username=f"{id}-{{n}}") for n in range({count}))
Entrant.objects.bulk_create(Entrant(tournament_id="{id}", user=u, state="entered") for u in users)
"""
_REPEATS, _PATIENCE_SECONDS = 15, 120


def enter(site: Site, http: httpx.Client, count: int) -> str:
    """Returns the path of its page."""
    terms = {"name": "Benchmark", "game": "antsy", "rated": True}
    tournament_id = http.post("/api/v1/tournaments", json=terms).raise_for_status().json()["id"]
    site.run("shell", "-c", f"exec({_ENTER.format(id=tournament_id, count=count)!r}, {{}})")
    return f"/tournaments/{tournament_id}"


def start(http: httpx.Client, path: str) -> list[str]:
    """Until the director is answered, and until the log shows the round: all its matches are on."""
    began = time.perf_counter()
    http.post(f"/api/v1{path}/start").raise_for_status()
    answered = time.perf_counter()
    while not http.get(f"/api/v1{path}/log").raise_for_status().json()["results"]:
        if time.perf_counter() - began > _PATIENCE_SECONDS:
            raise TimeoutError("The round did not start.")
        time.sleep(0.1)
    return [f"{at - began:.2f} s" for at in (answered, time.perf_counter())]


def read(http: httpx.Client, paths: list[str]) -> list[str]:
    """The median for each, taking turns."""
    runs = [[http.get(f"{path}/").raise_for_status() for path in paths] for _ in range(_REPEATS)]
    seconds = ([each.elapsed.total_seconds() for each in page] for page in zip(*runs, strict=True))
    return [f"{1000 * statistics.median(each):.0f} ms" for each in seconds]


def main() -> None:
    with throwaway_site(workers=1) as site:
        headers = {"Authorization": f"Bearer {site.run('create_player', 'director').split()[1]}"}
        url, sizes = f"http://127.0.0.1:{site.port}", (100, 1000)
        with httpx.Client(base_url=url, headers=headers, timeout=120, trust_env=False) as http:
            start(http, enter(site, http, 10))  # to warm up
            paths = [enter(site, http, size) for size in sizes]
            before = read(http, paths)
            answered, started = zip(*(start(http, path) for path in paths), strict=True)
            time.sleep(3)  # for the last notices, and the standings
            rows = [
                ["Its page, before the start", *before],
                ["The director's start is answered", *answered],
                ["Every match has started", *started],
                ["Its page, in round 1", *read(http, paths)],
            ]
    print_table(["Entrants", *(f"{size:,}" for size in sizes)], rows)


if __name__ == "__main__":
    main()
