from antsite.installed_games import GAMES
from games.records import verify as checking


def verify(record, noted_hash=None):
    return checking.verify(record, checking.replays_of(GAMES), noted_hash)
