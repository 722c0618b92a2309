"""Antsy, the tile-laying game. `game.py` plugs it into the site."""

NAME = "antsy"
