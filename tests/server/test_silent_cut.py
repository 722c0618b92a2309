from socket import create_connection

import pytest
from websockets.client import ClientProtocol
from websockets.frames import CloseCode
from websockets.uri import parse_uri

from antsite.management.commands.serve import PING_SECONDS, PONG_SECONDS
from tests.support.site import next_frame

_UVICORNS_OWN_PING_SECONDS = 20


@pytest.mark.once
def test_a_socket_that_goes_silent_is_closed_and_one_that_answers_is_not(site):
    assert PING_SECONDS + PONG_SECONDS < 10
    match = site.players(1)[0].create()
    silent = ClientProtocol(parse_uri(f"ws://127.0.0.1:{site.port}/ws/matches/{match['id']}"))
    silent.send_request(silent.connect())
    with (
        site.socket(match) as answering,
        create_connection(("127.0.0.1", site.port), _UVICORNS_OWN_PING_SECONDS - 1) as line,
    ):
        line.sendall(b"".join(silent.data_to_send()))  # and nothing more
        while data := line.recv(65536):
            silent.receive_data(data)
        assert silent.close_rcvd.code == CloseCode.INTERNAL_ERROR
        answering.send('{"type": "ping", "id": 1}')
        assert [next_frame(answering)["type"] for _ in range(2)] == ["snapshot", "pong"]
