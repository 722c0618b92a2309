"""Speedy Ants, the live race. `game.py` plugs it into the site."""

NAME = "speedy_ants"
