"""Sockets run on the event loop. Requests run as WSGI in a bounded pool of threads."""

import gc
import os
import sys
from importlib import import_module
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "antsite.settings")
_django: Any = get_wsgi_application()

from antsite.hosting.address import adopt_served_address  # noqa: E402
from antsite.hosting.body_limit import BodyLimit  # noqa: E402
from antsite.hosting.startup import watch_database  # noqa: E402
from antsite.hosting.wsgi_threads import WSGIThreads  # noqa: E402
from games.sockets.events import EventWaiting  # noqa: E402
from games.sockets.routes import router  # noqa: E402

adopt_served_address()
watch_database()
for _signal in (request_started, request_finished):
    _signal.disconnect(close_old_connections)  # the threads do that when they fall idle
_threads = WSGIThreads(_django, settings.THREADS["http"])
_http = BodyLimit(_threads, settings.MAX_BODY_BYTES, settings.MAX_UPLOAD_BYTES)
application = ProtocolTypeRouter({"http": EventWaiting(_http), "websocket": router})

# A full collection over everything imported would stall every race for tens of milliseconds.
import_module(settings.ROOT_URLCONF)
gc.freeze()
# A request's objects die with it, and by default would be walked several times before they did.
gc.set_threshold(20_000)
# Each query gives up the GIL, and by default waits 5 ms to get it back from a busy thread.
sys.setswitchinterval(0.001)
