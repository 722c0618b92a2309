import json
import zlib
from datetime import timedelta

from django.apps.registry import Apps
from django.core.signing import b64_decode
from django.db import migrations
from django.utils import timezone


def _user_id(data: str) -> str:
    """Unverified, since a restore migrates before it takes up the backup's secret key."""
    payload = data.partition(":")[0]
    try:
        text = b64_decode(payload.removeprefix(".").encode())
        session = json.loads(zlib.decompress(text) if payload.startswith(".") else text)
        return str(session["_auth_user_id"])
    except (KeyError, TypeError, ValueError, zlib.error):
        return ""


def list_devices(apps: Apps, schema_editor: object) -> None:
    """So that a browser which is signed in already can be seen, and signed out."""
    device = apps.get_model("usersessions", "UserSession")
    accounts = apps.get_model("accounts", "User").objects.filter(is_guest=False)
    ids = set(map(str, accounts.values_list("pk", flat=True)))
    sessions = apps.get_model("sessions", "Session").objects.filter(expire_date__gt=timezone.now())
    rows = []
    for key, data, ends in sessions.values_list("pk", "session_data", "expire_date").iterator():
        if (user_id := _user_id(data)) in ids:
            began = min(ends - timedelta(days=90), timezone.now())
            times = {"created_at": began, "last_seen_at": began}
            rows.append(device(user_id=int(user_id), session_key=key, ip="0.0.0.0", **times))
    device.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_safe_mode"),
        ("sessions", "0001_initial"),
        ("usersessions", "0001_initial"),
    ]

    operations = [migrations.RunPython(list_devices, migrations.RunPython.noop)]
