"""A notice of a match that was called off says why."""

from tests.support.client import start


def test_a_resignation_during_setup(al, bo):
    match, _ = start(al, bo)
    al.resign(match)
    text = bo.get("/notices")["results"][0]["text"]
    assert text == "Your match against al is off: a player resigned during setup."
