from concurrent.futures import ThreadPoolExecutor

from tests.support.client import start


def test_of_matches_that_end_at_once_only_one_is_the_first(site):
    winner, loser = site.players(2)
    matches = [start(winner, loser, rated=True)[0] for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert sum(end["rated"] for end in pool.map(loser.resign, matches)) == 1
