"""How long a real server takes to start a large Swiss, and then to show it."""

import time

import httpx

from bench.throwaway import Site, throwaway_site

# Straight into the database, since each answer to a join holds the whole field.
_ENTER = """
from accounts.models import User
from games.models import Entrant
users = User.objects.bulk_create(User(username=f"{id}-{{n}}") for n in range({count}))
Entrant.objects.bulk_create(Entrant(tournament_id="{id}", user=u, state="entered") for u in users)
"""


def measure(site: Site, http: httpx.Client, count: int) -> str:
    terms = {"name": "Benchmark", "game": "antsy", "rated": True}
    tournament_id = http.post("/api/v1/tournaments", json=terms).raise_for_status().json()["id"]
    site.run("shell", "-c", f"exec({_ENTER.format(id=tournament_id, count=count)!r}, {{}})")
    path, times = f"/tournaments/{tournament_id}", []
    for method, route in [("POST", f"/api/v1{path}/start"), ("GET", f"{path}/")]:
        began = time.perf_counter()
        http.request(method, route).raise_for_status()
        times.append(f"{time.perf_counter() - began:.2f} s")
    return f"| {count:,} | {' | '.join(times)} |"


def main() -> None:
    with throwaway_site(workers=1) as site:
        headers = {"Authorization": f"Bearer {site.run('create_player', 'director').split()[1]}"}
        url = f"http://127.0.0.1:{site.port}"
        with httpx.Client(base_url=url, headers=headers, timeout=120, trust_env=False) as http:
            measure(site, http, 10)  # to warm up
            print("| Entrants | Starting it | Its page |\n|---|---|---|")
            for count in (100, 1000):
                print(measure(site, http, count))


if __name__ == "__main__":
    main()
