"""Clients that stop reading, or ask for much at once, must not use up the request threads."""

import asyncio
import io
import threading

from django.http import FileResponse, HttpResponse, StreamingHttpResponse

from antsite.hosting import wsgi_threads
from antsite.hosting.shares import THREADS_EACH
from tests.production.calling import call_asgi
from tests.support.site import PATIENCE

SCOPE = {
    "type": "http",
    "scheme": "http",
    "server": ("127.0.0.1", 8000),
    "method": "GET",
    "http_version": "1.1",
    "query_string": b"",
    "headers": [],
}


def answers_after_stalling_on(download):
    """What a second client is sent by a server of one thread, whose first client never reads."""

    def site(environ, start_response):
        start_response("200 OK", [])
        return download if environ["PATH_INFO"] == "/download" else HttpResponse(b"next")

    async def visit():
        server, stalled, sent = wsgi_threads.WSGIThreads(site, 1), asyncio.Event(), []

        async def receive():
            return {"body": b""}

        async def never_read(message):
            stalled.set()
            await asyncio.Event().wait()

        async def read(message):
            sent.append(message.get("body"))

        first = asyncio.create_task(server(SCOPE | {"path": "/download"}, receive, never_read))
        await asyncio.wait_for(stalled.wait(), PATIENCE)
        await asyncio.wait_for(server(SCOPE | {"path": "/"}, receive, read), PATIENCE)
        first.cancel()
        return sent

    return asyncio.run(visit())


def test_a_file_holds_no_thread(db, monkeypatch):
    monkeypatch.setattr(wsgi_threads, "_STALL_SECONDS", 2 * PATIENCE)
    assert answers_after_stalling_on(FileResponse(io.BytesIO(b"script"))) == [None, b"next"]


def test_a_stream_that_nobody_reads_gives_its_thread_back(db, monkeypatch):
    monkeypatch.setattr(wsgi_threads, "_STALL_SECONDS", 0.01)
    stream = StreamingHttpResponse(iter([b"record"]))
    assert answers_after_stalling_on(stream) == [None, b"next"]
    assert stream.closed


def test_one_callers_slow_requests_leave_a_thread_for_another():
    go_on = threading.Event()

    def site(environ, start_response):
        start_response("200 OK", [])
        go_on.set() if environ["REMOTE_ADDR"] == "192.0.2.2" else go_on.wait()
        return HttpResponse()

    async def visit():
        server = wsgi_threads.WSGIThreads(site, THREADS_EACH + 1)
        callers = ["192.0.2.1"] * 10 + ["192.0.2.2"]
        scopes = [SCOPE | {"path": "/", "client": (who, 1)} for who in callers]
        return await asyncio.gather(*(call_asgi(server, scope) for scope in scopes))

    answers = asyncio.run(asyncio.wait_for(visit(), PATIENCE))
    assert [answer.status for answer in answers] == [200] * 11
