"""What the first schema stored opens, whole, after every migration since."""

import json
from pathlib import Path

from tests.support.site import RemotePlayer, Site, own_services

STORED = Path(__file__).parents[1] / "rules/antsy_1_match.json"
FILL = f"""
import json
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

first = [("accounts", "0001_initial"), ("games", "0001_initial")]
model = MigrationExecutor(connection).migrate(first).apps.get_model
stored, now = json.load(open({str(STORED)!r})), timezone.now()
count = len(stored["position"]["hands"])
match = model("games.Match").objects.create(
    id="AAAAAAAAAAAA", game="antsy", ruleset="antsy-1", options={{"first_player": "random"}},
    seat_count=count, seats_taken=count, seed=stored["seed"], position=stored["position"],
    status="finished", ended_by="colony", ended_at=now, created_at=now, version=9,
    rated=True, turn_seconds=60,
    turn=len(stored["history"]),
)
users = [model("accounts.User").objects.create(username=f"old{{n}}") for n in range(count)]
seats = [match.seats.create(user=user, number=n, place=n + 1) for n, user in enumerate(users)]
for number, (seat, kind, steps) in enumerate(stored["history"]):
    match.history.create(number=number, seat=seats[seat], kind=kind, steps=steps, at=now)
table = model("games.Match").objects.create(
    id="BBBBBBBBBBBB", game="antsy", ruleset="antsy-1", options={{"first_player": "random"}},
    seat_count=2, seats_taken=1, created_at=now, version=1, creator=users[0],
)
table.seats.create(user=users[0]), table.invitations.create(user=users[1])
"""
DESCRIBE = """
import json
from django.contrib.auth.models import Permission
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

look, cursor = connection.introspection, connection.cursor()
described = {
    table: sorted(
        [f"{c.name} {c.type_code} {c.null_ok}" for c in look.get_table_description(cursor, table)]
        + [
            str([rule[key] for key in ("columns", "unique", "check", "index", "foreign_key")])
            for rule in look.get_constraints(cursor, table).values()
        ]
    )
    for table in look.table_names()
}
described["applied"] = sorted(MigrationRecorder(connection).applied_migrations())
described["permissions"] = sorted(Permission.objects.values_list("codename", flat=True))
print(json.dumps(described))
"""


def schema_of(site):
    return json.loads(site.run("shell", "-v0", "-c", f"exec({DESCRIBE!r}, {{}})").stdout)


def test_a_match_stored_under_the_first_schema_still_opens(tmp_path, site):
    new_site = site
    with own_services() as services:
        site = Site(tmp_path, services)
        filled = site.run("shell", "-v0", "-c", f"exec({FILL!r}, {{}})")
        assert filled.returncode == 0, filled.stderr
        try:
            site.start()
            reader = RemotePlayer(site)
            match = reader.view({"id": "AAAAAAAAAAAA"})
            history = [[e["seat"], e["kind"], e["steps"]] for e in reader.history(match)]
            assert history == json.loads(STORED.read_text())["history"]
            replayed = reader.get(f"/matches/{match['id']}/states/{match['turn']}")
            assert replayed["state"] == match["state"]
            assert reader.view({"id": "BBBBBBBBBBBB"})["expires_at"]
            assert reader.get("/players/old0")["ratings"]["antsy"]["rating"] > 1500
            assert "Antsy: 0 ratings changed" in site.run("recompute_ratings").stdout
            upgraded, fresh = schema_of(site), schema_of(new_site)
            assert upgraded.keys() == fresh.keys()
            # Django's own migration gives that table a wider id than its model has.
            for table in fresh.keys() - {"auth_group_permissions"}:
                assert upgraded[table] == fresh[table], table
        finally:
            site.kill()
