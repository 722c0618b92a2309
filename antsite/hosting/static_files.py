"""Static files, which a browser keeps for good.

Their folder is named by a hash of them all. A module's relative imports inherit it, so no file is
rewritten and nothing is collected.
"""

import gzip
import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.templatetags.static import static
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language
from django.views.i18n import JavaScriptCatalog
from whitenoise.middleware import WhiteNoiseMiddleware

FOR_GOOD = "max-age=31536000, immutable"
_PATH = re.compile(r"/static/(?:([0-9a-f]{12})/)?(.*)", re.DOTALL)
_COMPRESSIBLE = (".js", ".css", ".svg")


@cache
def fingerprint() -> str:
    """Of their contents, so that every host of a site agrees. It covers translations too."""
    files = {
        name: Path(storage.path(name))
        for finder in reversed(list(finders.get_finders()))
        for name, storage in finder.list(["*.map"])
    }
    for folder in settings.LOCALE_PATHS:
        files |= {str(mo.relative_to(folder)): mo for mo in Path(folder).glob("*/*/*.mo")}
    whole = sha256(django.__version__.encode())
    for name, path in sorted(files.items()):
        whole.update(name.encode() + sha256(path.read_bytes()).digest())
    return whole.hexdigest()[:12]


class HashedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{fingerprint()}/{name}")


def words(request: HttpRequest) -> HttpResponseBase:
    """Scripts' translations. A page asks with `v`, which names the hash and the language."""
    response = JavaScriptCatalog.as_view(packages=["antsite"])(request)
    if request.GET.get("v") == static(get_language()):
        response["Cache-Control"] = FOR_GOOD
    return response


class StaticFiles:
    """WhiteNoise, under the hashed folder. It compresses only what was collected, so we do that."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.find: Any = WhiteNoiseMiddleware(lambda request: None)
        self.compressed: dict[str, bytes] = {}

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not (path := _PATH.match(request.path_info)):
            return self.get_response(request)
        request.path_info = settings.STATIC_URL + path[2]
        if (response := self.find(request)) is None:
            return self.get_response(request)
        if path[2].endswith(_COMPRESSIBLE):
            is_whole = request.method == "GET" and response.status_code == 200
            if is_whole and re.search(r"\bgzip\b", request.headers.get("Accept-Encoding", "")):
                response = self._compress(path[2], response)
            patch_vary_headers(response, ["Accept-Encoding"])
        # Under another release's hash, as in a rolling upgrade, a file is served but not kept.
        if path[1] == fingerprint() and response.status_code < 400:
            response["Cache-Control"] = FOR_GOOD
        return response  # type: ignore[no-any-return]

    def _compress(self, name: str, file: Any) -> HttpResponse:
        if name not in self.compressed:
            self.compressed[name] = gzip.compress(b"".join(file), 6, mtime=0)
        file.file_to_stream.close()
        body = self.compressed[name]
        changed = {"Content-Encoding": "gzip", "Content-Length": len(body)}
        return HttpResponse(body, headers={**file.headers, **changed})
