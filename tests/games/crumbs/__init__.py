"""A third game, which only tests/games/settings.py installs."""
