import gzip

import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from antsite.hosting.static_files import fingerprint
from tests.support.site import ROOT

MODULE = "js/shared/api.js"


@pytest.mark.parametrize("accepted", ["", "gzip, br"])
def test_a_file_is_compressed_for_those_who_ask(client, db, accepted):
    for _ in range(2):
        answer = client.get(static(MODULE), headers={"Accept-Encoding": accepted})
        body = answer.getvalue()
        assert (int(answer["Content-Length"]), answer["Vary"]) == (len(body), "Accept-Encoding")
        assert (gzip.decompress(body) if accepted else body) == (
            ROOT / "static" / MODULE
        ).read_bytes()


def test_only_todays_hash_is_kept_for_good(client, db):
    paths = {
        static(MODULE): (200, True),
        f"/static/{MODULE}": (200, False),
        f"/static/{'0' * 12}/{MODULE}": (200, False),
        static("js/missing.js"): (404, False),
        f"/words.js?v={static('en-gb')}": (200, True),
        f"/words.js?v={static('de')}": (200, False),
    }
    answers = {path: client.head(path) for path in paths}
    assert paths == {
        path: (answer.status_code, "immutable" in answer.get("Cache-Control", ""))
        for path, answer in answers.items()
    }


def test_the_hash_follows_the_contents(tmp_path, settings):
    settings.STATICFILES_DIRS = [tmp_path]
    assert finders.find(MODULE) is None
    hashes = []
    for text in ("one", "two", "one"):
        (tmp_path / "module.js").write_text(text)
        hashes.append(fingerprint.__wrapped__())
    assert hashes[0] == hashes[2] != hashes[1]
