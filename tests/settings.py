"""The real settings, kept away from any real site's data and services."""

import atexit
import os
import shutil
import tempfile

from tests.support.services import OWN_REDIS_URL

for _name in list(os.environ):
    if _name in ("DATABASE_URL", "REDIS_URL") or (
        _name.startswith("ANTSITE_") and not _name.startswith("ANTSITE_TEST_")
    ):
        del os.environ[_name]

os.environ["ANTSITE_DATA_DIR"] = _data_dir = tempfile.mkdtemp(prefix="antsite-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("ANTSITE_TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = OWN_REDIS_URL

from antsite.settings import *  # noqa: E402, F403
from antsite.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ["DATABASE_URL"]:
    # A file, so that threads contend for it as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
# Or every new test client would index all the static files, which takes longer than its request.
WHITENOISE_AUTOREFRESH = True
